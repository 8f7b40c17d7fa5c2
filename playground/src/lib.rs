//! The library as a WebAssembly module with one function. `web/worker.ts` calls it.

mod findings;
mod jobs;
mod pictures;
mod play;
mod proofs;
mod requests;
mod studies;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The script's side of a request.
    #[wasm_bindgen(typescript_type = "import('../web/protocol').Host")]
    pub type Host;

    #[wasm_bindgen(method, js_name = read)]
    fn js_read(this: &Host, path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = stopped)]
    fn js_stopped(this: &Host) -> bool;
    #[wasm_bindgen(method, js_name = searching)]
    fn js_searching(this: &Host, best: Option<f64>, lower_bound: f64);
    #[wasm_bindgen(method, js_name = seconds)]
    fn js_seconds(this: &Host) -> f64;
    #[wasm_bindgen(method, js_name = found)]
    fn js_found(this: &Host, text: &str);
    #[wasm_bindgen(method, js_name = tried)]
    fn js_tried(this: &Host, count: u32);
}

impl requests::Host for Host {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.js_read(path)
    }

    fn stopped(&self) -> bool {
        self.js_stopped()
    }

    fn searching(&self, best: Option<f64>, lower_bound: f64) {
        self.js_searching(best, lower_bound);
    }

    fn seconds(&self) -> f64 {
        self.js_seconds()
    }

    fn found(&self, text: &str) {
        self.js_found(text);
    }

    fn tried(&self, count: u32) {
        self.js_tried(count);
    }
}

/// The reply to a request, both as JSON.
#[wasm_bindgen]
pub fn answer(request: &str, host: &Host) -> String {
    requests::answer(request, host)
}
