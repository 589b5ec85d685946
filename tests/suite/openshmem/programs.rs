//! Whole programs: their globals, children and threads, and how they start and end.

use super::{Folder, is_refusal, passes, succeeds};
use crate::built::built;
use crate::harness::run;
use crate::meeting_by_hand::KEY;

fn with(program: &str) -> Folder {
    let folder = Folder::new();
    folder.compile(&format!("cc -O2 -pthread {program}.c -o {program}"));
    folder
}

#[test]
fn globals_are_symmetric_however_the_program_is_linked() {
    let folder = Folder::new();
    for options in
        ["-fPIE -pie", "-fno-pie -no-pie", "-O2 -fcommon -Wl,-z,now,-z,relro", "-s -Wl,-z,norelro,--build-id=none"]
    {
        folder.compile(&format!("cc {options} globals.c -o globals"));
        [2, 3].into_iter().for_each(|n_pes| folder.passes(n_pes, "./globals"));
    }
    folder.passes_checked(2, "./globals");
}

#[test]
fn globals_are_symmetric_although_a_library_starts_a_thread_as_it_loads() {
    let folder = Folder::new();
    succeeds(&mut folder.command("cc", "-shared -fPIC -pthread early_thread.c -o early.so"));
    folder.compile("cc globals.c -Wl,--no-as-needed ./early.so -o linked");
    folder.passes(2, "./linked");
    folder.compile("cc globals.c -o globals");
    folder.passes(2, "env LD_PRELOAD=./early.so ./globals");
}

#[test]
fn an_untouched_array_of_4_gib_costs_nothing_at_init_system_or_fork() {
    let folder = Folder::new();
    let model = if cfg!(target_arch = "x86_64") { "-mcmodel=medium" } else { "-mcmodel=large -fno-pie -no-pie" };
    folder.compile(&format!("cc {model} huge_array.c -o huge_array"));
    folder.passes(2, "./huge_array");
}

#[test]
fn pes_of_different_executables_share_the_heap_but_not_their_globals() {
    let folder = Folder::new();
    for options in ["", "-Wl,--build-id=none"] {
        folder.compile(&format!("cc {options} -DVARIANT=1 strangers.c -o odd"));
        folder.compile(&format!("cc {options} -DVARIANT=2 strangers.c -o even"));
        let job = |case| {
            let mut job = folder.job(3, "sh -c");
            job.arg(format!("if [ $SYMRA_PE = 1 ]; then exec ./odd {case}; else exec ./even; fi"));
            job
        };
        passes(3, &mut job(""));
        for (case, beginning) in [("put", "shmem_long_p: dest: "), ("get", "shmem_long_g: source: ")] {
            let output = run(&mut job(case));
            assert!(is_refusal(&output, &[1], beginning) && output.stderr.contains("executable"), "{output}");
        }
    }
}

#[test]
fn fork_system_and_popen_leave_the_heap_the_globals_and_the_job_intact() {
    let folder = with("children");
    folder.passes(2, "./children");
    folder.passes(3, "./children start_pes");
}

#[test]
fn python_multiprocessing_leaves_the_heap_and_the_job_intact() {
    passes(2, Folder::new().job(2, "python3 -B children.py").arg(built("libsymra.so")));
}

#[test]
fn only_the_last_of_nested_finalizes_ends_the_library() {
    with("life_cycle").passes(3, "./life_cycle nested");
}

#[test]
fn init_works_again_after_finalize() {
    with("life_cycle").passes(3, "./life_cycle again");
}

#[test]
fn a_program_started_alone_is_a_job_of_one_pe() {
    let folder = with("life_cycle");
    passes(1, &mut folder.command(folder.path("life_cycle"), "alone"));
    passes(1, &mut folder.command(folder.path("life_cycle"), "again"));
}

#[test]
fn threads_do_all_that_their_level_allows() {
    let folder = with("threads");
    [2, 3].into_iter().for_each(|n_pes| folder.passes(n_pes, "./threads"));
}

#[test]
fn a_global_exit_ends_every_pe_with_its_status_and_its_output_flushed() {
    let folder = with("life_cycle");
    for (case, n_pes) in [("one_exits", 8), ("one_exits_while_others_finalize", 3), ("all_exit", 3)] {
        for status in [0, 7] {
            let program = format!("./life_cycle {case} {status}");
            let output = run(&mut folder.job(n_pes, &program));
            let flushed =
                |pe| ["stdout", "file"].iter().all(|it| output.stdout.matches(&format!("<{it} of {pe}>")).count() == 1);
            assert!(output.status.code() == Some(status) && (0..n_pes).all(flushed), "{program}: {output}");
            assert!(status != 0 || output.stderr.is_empty(), "{program}: {output}");

            let statuses = succeeds(folder.job(n_pes, "sh -c").arg(format!("{program} >/dev/null; echo $?")));
            assert_eq!(statuses, format!("{status}\n").repeat(n_pes), "{program}");
        }
    }
}

#[test]
fn regions_need_no_job_and_bad_input_gives_codes() {
    let folder = with("regions");
    for transport in ["auto", "tcp"] {
        let mut program = folder.command("./regions", "");
        passes(2, program.env("SYMRA_TRANSPORT", transport).env("SYMRA_ENDPOINT_ADDRESS", "127.0.0.1"));
    }
}

#[test]
fn a_background_context_is_held_back_by_the_cap() {
    with("background").passes(2, "env SYMRA_TRANSPORT=tcp SYMRA_BACKGROUND_RATE=1M ./background");
}

#[test]
fn a_slow_exit_handler_loses_no_output_of_a_global_exit() {
    let folder = with("life_cycle");
    let output = run(&mut folder.job(2, "./life_cycle one_exits_slowly 7"));
    assert!(output.status.code() == Some(7) && output.stdout.contains("<stdout of 1>"), "{output}");
}

#[test]
fn the_variables_that_ask_for_messages_get_them_under_both_names() {
    let folder = with("ring");
    for prefix in ["SHMEM", "SMA"] {
        let messages = |name: &str| {
            let output = run(folder.job(2, "./ring").env(format!("{prefix}_{name}"), "1"));
            assert!(output.status.success(), "{output}");
            output.stdout.replace("passed\n", "") + &output.stderr
        };
        let (version, info) = (messages("VERSION"), messages("INFO"));
        assert!(version.lines().count() == 1 && version.contains(env!("CARGO_PKG_VERSION")), "{version}");
        for name in ["SHMEM_VERSION", "SHMEM_INFO", "SHMEM_SYMMETRIC_SIZE", "SHMEM_DEBUG"] {
            assert_eq!(info.matches(name).count(), 1, "{info}");
        }
        assert!(messages("DEBUG").contains("PE 1"));
    }
}

#[test]
fn the_heap_holds_at_least_the_symmetric_size() {
    let folder = with("life_cycle");
    let sizes = [("4096", 4096), ("3.1M", 3250586), (".5m", 1 << 19), ("20kk", 20 << 10), ("0.25G", 1 << 28), ("0", 1)];
    for name in ["SHMEM_SYMMETRIC_SIZE", "SMA_SYMMETRIC_SIZE"] {
        for (text, bytes) in sizes {
            passes(2, folder.job(2, &format!("./life_cycle allocate {bytes}")).env(name, text));
        }
    }
    passes(
        2,
        folder.job(2, "./life_cycle allocate 8").env("SHMEM_SYMMETRIC_SIZE", "1m").env("SMA_SYMMETRIC_SIZE", "bad"),
    );
}

#[test]
fn too_large_an_allocation_returns_null_and_one_pe_says_why() {
    let folder = with("life_cycle");
    let output = run(&mut folder.job(3, "./life_cycle allocate_too_much"));
    let says_why = |line: &str| line.starts_with("symra: PE 0: ") && line.contains("cannot allocate");
    assert!(output.status.success() && output.stdout == "passed\n".repeat(3), "{output}");
    assert!(!output.stderr.is_empty() && output.stderr.lines().all(says_why), "{output}");
}

#[test]
fn an_invalid_symmetric_size_is_named_and_fails_init() {
    let folder = with("life_cycle");
    for (name, text) in [("SHMEM_SYMMETRIC_SIZE", "lots"), ("SHMEM_SYMMETRIC_SIZE", "-1m"), ("SMA_SYMMETRIC_SIZE", "m")]
    {
        for case in ["alone", "init_fails"] {
            let output = run(folder.command(folder.path("life_cycle"), case).env(name, text));
            let is_named = output.stderr.lines().count() == 1 && output.stderr.contains(name);
            assert!(matches!(output.status.code(), Some(1..99)) && is_named, "{case}: {output}");
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn large_constants_can_be_read_in_the_medium_code_model() {
    let folder = Folder::new();
    folder.compile("cc -mcmodel=medium large_constants.c -o large_constants");
    folder.passes(2, "./large_constants");
}

#[test]
fn returning_from_main_is_no_death_after_an_init_in_a_library_constructor() {
    let folder = Folder::new();
    folder.compile("cc -shared -fPIC -DLIBRARY early_init.c -o early.so");
    folder.compile("cc early_init.c -Wl,--no-as-needed ./early.so -o early_init");
    folder.passes(3, "./early_init");
}

#[test]
fn a_thread_that_is_blocked_in_a_read_neither_stops_a_global_exit_nor_loses_output() {
    let folder = with("life_cycle");
    for status in [0, 7] {
        let output = run(&mut folder.job(2, &format!("./life_cycle one_exits_while_threads_read {status}")));
        let flushed = (0..2).all(|pe| output.stdout.contains(&format!("<stdout of {pe}>")));
        assert!(output.status.code() == Some(status) && flushed, "{output}");
    }
}

#[test]
fn another_thread_that_makes_calls_does_not_cut_short_the_handlers_of_a_global_exit() {
    with("life_cycle").passes(1, "./life_cycle exits_while_a_thread_calls");
}

mod privileged {
    use super::*;

    #[test]
    #[ignore = "needs root"]
    fn processes_join_by_a_ticket_and_by_an_address_that_they_are_given() {
        let folder = with("by_ticket");
        // The ticket names this host's IPs, so the host has only loopback.
        let mut program = folder.command("unshare", "--net sh -c");
        let output = run(program.arg("ip link set lo up; ./by_ticket tcp://127.0.0.1:7000").env("SYMRA_KEY", KEY));
        assert!(output.status.success() && output.stdout == "passed\n".repeat(3), "{output}");
        assert!(
            output.stderr.contains("ticket: it needs room for") && output.stderr.contains("not a whole symra ticket")
        );
    }
}

#[test]
fn a_gpu_that_is_not_there_is_an_error_and_the_job_goes_on() {
    let folder = Folder::new();
    folder.compile("cc gpu.c -o gpu");
    folder.passes(2, "./gpu missing");
}
