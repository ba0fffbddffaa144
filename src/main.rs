//! The `queenset` program.

fn main() -> std::process::ExitCode {
    queenset::main()
}
