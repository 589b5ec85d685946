cmake_minimum_required(VERSION 3.13)
project(ring C)

add_executable(ring ring.c)
# With CMAKE_C_COMPILER=oshcc, a project has nothing to find.
if(NOT CMAKE_C_COMPILER MATCHES "oshcc$")
  find_package(symra REQUIRED)
  target_link_libraries(ring symra::symra)
  add_executable(ring_static ring.c)
  target_link_libraries(ring_static symra::symra_static)
endif()
