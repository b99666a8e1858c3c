// A helper that waits, for other scripts to import.
fn doubled(number, seconds) {
    wait(seconds);
    2 * number
}
