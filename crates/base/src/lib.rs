//! Users' text for [oddball](https://docs.rs/oddball): its places, its YAML, its exact numbers, and findings about it.
//! Nothing here knows what a puzzle is.

pub mod diagnostic;
pub mod document;
pub mod limits;
pub mod meter;
pub mod number;
pub mod source;
pub mod text;
pub mod yaml;

/// What a thread that panicked has left behind is as good as it was.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
