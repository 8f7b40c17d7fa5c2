//! The module's memory. These are not in `RUSTFLAGS`, which a user's own would replace.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The stack of a main thread on Linux. It lies first in memory, so running out of it traps.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg=--stack-first");
        // A job that needs more fails while the browser still has room to say so.
        println!("cargo::rustc-link-arg=--max-memory={}", 2u32 << 30);
    }
}
