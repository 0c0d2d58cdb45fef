//! What `greenroom serve` refuses before it builds anything. `tests/browser` has the rest.

use std::net::TcpListener;

use crate::rig::Folder;

#[test]
fn it_needs_a_free_port_and_a_game() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (folder, port) = (Folder::new(), taken.local_addr().unwrap().port());
    folder
        .run(&format!("serve --port {port}"))
        .exits(1)
        .says(&[&format!("port {port}"), "--port N"]);
    folder.run("serve --port 65536").exits(2);
    folder.run("serve --port 0").exits(1).prints("").says(&["greenroom new"]);
}
