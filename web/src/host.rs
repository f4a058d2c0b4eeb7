//! The calls between the module and `app/module.js`, which holds a request's parts and collects the reply's.

#![allow(unsafe_code, reason = "bytes cross as pointers")]

use serde_json::json;
use tenfold::Monitor;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn count_parts() -> usize;
    safe fn measure_part(index: usize) -> usize;
    fn copy_part(index: usize, into: *mut u8);
    fn receive(channel: Channel, bytes: *const u8, length: usize);
    safe fn wants_progress() -> bool;
}

#[repr(u32)]
enum Channel {
    Reply,
    Progress,
    Panic,
}

fn part(index: usize) -> Vec<u8> {
    let mut bytes = vec![0; measure_part(index)];
    // SAFETY: the host writes as many bytes as it has just measured.
    unsafe { copy_part(index, bytes.as_mut_ptr()) };
    bytes
}

fn send(channel: Channel, bytes: &[u8]) {
    // SAFETY: the host copies these bytes, and keeps no pointer.
    unsafe { receive(channel, bytes.as_ptr(), bytes.len()) };
}

pub fn monitor() -> Monitor {
    Monitor::watched_by(|monitor| {
        if wants_progress() {
            let [value, bound] =
                <[_; 2]>::from(monitor.value_and_bound()).map(|one| one.map(|one| one.to_string()));
            send(
                Channel::Progress,
                json!({ "nodes": monitor.nodes(), "value": value, "bound": bound }).to_string().as_bytes(),
            );
        }
    })
}

/// Answers the request that the host holds.
#[unsafe(no_mangle)]
pub extern "C" fn serve() {
    std::panic::set_hook(Box::new(|panic| send(Channel::Panic, panic.to_string().as_bytes())));
    let reply = crate::answer(&part(0), &Vec::from_iter((1..count_parts()).map(part)));
    send(Channel::Reply, reply.value.to_string().as_bytes());
    reply.files.iter().for_each(|file| send(Channel::Reply, file));
}
