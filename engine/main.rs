fn main() -> std::process::ExitCode {
    rhaster::main()
}
