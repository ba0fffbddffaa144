//! The `queenset` program.

/// A long batch makes millions of small allocations, and glibc takes a system call and a page fault for every few.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    queenset::main()
}
