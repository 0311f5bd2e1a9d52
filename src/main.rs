fn main() -> std::process::ExitCode {
    archmutant::cli::main()
}
