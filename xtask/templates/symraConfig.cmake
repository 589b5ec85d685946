# Defines symra::symra, the shared library, and symra::symra_static.
if(NOT TARGET symra::symra)
  get_filename_component(_symra_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

  add_library(symra::symra SHARED IMPORTED)
  set_target_properties(symra::symra PROPERTIES
    IMPORTED_LOCATION "${_symra_prefix}/lib/libsymra.so"
    IMPORTED_SONAME libsymra.so
    INTERFACE_INCLUDE_DIRECTORIES "${_symra_prefix}/include")

  add_library(symra::symra_static STATIC IMPORTED)
  set_target_properties(symra::symra_static PROPERTIES
    IMPORTED_LOCATION "${_symra_prefix}/lib/libsymra.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_symra_prefix}/include"
    INTERFACE_LINK_LIBRARIES "pthread;dl;rt;m")

  unset(_symra_prefix)
endif()
