//! Takes the files that are dropped on the window, by the XDND protocol.
//!
//! miniquad accepts only plain paths as `UTF8_STRING`, while file managers offer `text/uri-list`. So a hidden window
//! of ours stands in as its `XdndProxy`.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;

type Fallible<T> = Result<T, Box<dyn Error>>;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndEnter,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        XdndTypeList,
        UriList: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: Atoms,
    window: Window,
    proxy: Window,
    /// Of the drag under way.
    source: Window,
    offers_files: bool,
}

impl DropTarget {
    pub fn for_window(connection: &RustConnection, window: Window) -> Fallible<Self> {
        let atoms = Atoms::new(connection)?.reply()?;
        let (proxy, root) = (connection.generate_id()?, connection.get_geometry(window)?.reply()?.root);
        connection.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
        connection.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
        for holder in [proxy, window] {
            connection.change_property32(PropMode::REPLACE, holder, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        connection.flush()?;
        Ok(Self { atoms, window, proxy, source: x11rb::NONE, offers_files: false })
    }

    /// Answers the drag under way, and returns what has been dropped.
    pub fn poll(&mut self, connection: &RustConnection) -> Vec<PathBuf> {
        let mut dropped = Vec::new();
        while let Ok(Some(event)) = connection.poll_for_event() {
            // An error means that the source has gone, and its drag with it.
            let _ = match event {
                Event::ClientMessage(message) => self.answer(connection, message.type_, message.data.as_data32()),
                Event::SelectionNotify(_) => self.collect(connection).map(|paths| dropped.extend(paths)),
                _ => Ok(()),
            };
        }
        dropped
    }

    fn answer(&mut self, connection: &RustConnection, kind: Atom, data: [u32; 5]) -> Fallible<()> {
        let atoms = self.atoms;
        if kind == atoms.XdndEnter {
            // The message has room for three types, and its lowest flag says that the source lists more.
            (self.source, self.offers_files) = (data[0], data[2..].contains(&atoms.UriList));
            if data[1] & 1 != 0 {
                let list = connection.get_property(false, self.source, atoms.XdndTypeList, AtomEnum::ATOM, 0, 1024)?;
                self.offers_files |= list.reply()?.value32().into_iter().flatten().any(|kind| kind == atoms.UriList);
            }
        } else if kind == atoms.XdndPosition {
            self.tell_source(
                connection,
                atoms.XdndStatus,
                [self.window, self.offers_files.into(), 0, 0, self.action()],
            )?;
        } else if kind == atoms.XdndDrop {
            connection.convert_selection(
                self.proxy,
                atoms.XdndSelection,
                atoms.UriList,
                atoms.XdndSelection,
                data[2],
            )?;
            connection.flush()?;
        }
        Ok(())
    }

    fn collect(&self, connection: &RustConnection) -> Fallible<Vec<PathBuf>> {
        let list = connection.get_property(true, self.proxy, self.atoms.XdndSelection, AtomEnum::ANY, 0, 1 << 20)?;
        let paths = paths_in(&list.reply()?.value);
        let outcome = [self.window, self.offers_files.into(), self.action(), 0, 0];
        self.tell_source(connection, self.atoms.XdndFinished, outcome)?;
        Ok(paths)
    }

    fn action(&self) -> Atom {
        if self.offers_files { self.atoms.XdndActionCopy } else { x11rb::NONE }
    }

    fn tell_source(&self, connection: &RustConnection, kind: Atom, data: [u32; 5]) -> Fallible<()> {
        let message = ClientMessageEvent::new(32, self.source, kind, data);
        connection.send_event(false, self.source, EventMask::NO_EVENT, message)?;
        Ok(connection.flush()?)
    }
}

/// An address that is not a file's stays whole, so that the player is told that there is no such file.
fn paths_in(uri_list: &[u8]) -> Vec<PathBuf> {
    let lines = uri_list.split(|byte| b"\r\n\0".contains(byte));
    let uris = lines.filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    uris.map(|uri| {
        let path = match uri.strip_prefix(b"file://") {
            Some(on_host) => &on_host[on_host.iter().position(|&byte| byte == b'/').unwrap_or(0)..],
            None => uri.strip_prefix(b"file:").unwrap_or(uri),
        };
        OsString::from_vec(percent_encoding::percent_decode(path).collect()).into()
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::paths_in;
    use std::path::PathBuf;

    #[test]
    fn each_file_managers_way_to_name_a_file_is_read() {
        let list = b"# a comment\r\nfile:///my%20levels/caf%C3%A9.json\r\nfile://laptop/a.json\nfile:/b.json\r\n\0";
        assert_eq!(paths_in(list), ["/my levels/café.json", "/a.json", "/b.json"].map(PathBuf::from));
    }
}
