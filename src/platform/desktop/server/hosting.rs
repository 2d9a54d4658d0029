//! Starts and stops the server, and says where it can be found.

use super::site::Site;
use super::switch::Switch;
use crate::net::Relay;
use crate::net::limits::ROOMS;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;

const SITE_VARIABLE: &str = "GRAVEYARD_SHIFT_SITE";

#[derive(Clone)]
pub struct Hosting {
    pub listen: SocketAddr,
    /// A folder that `./build.sh web` wrote. Without one, the usual folder is served if it is there.
    pub site: Option<PathBuf>,
}

impl Default for Hosting {
    fn default() -> Self {
        Self { listen: (Ipv4Addr::UNSPECIFIED, 7477).into(), site: None }
    }
}

/// It listens until it is dropped.
pub struct Server {
    /// The address that an invitation begins with.
    pub page: String,
    address: SocketAddr,
    has_site: bool,
    is_stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn for_one_room(hosting: &Hosting) -> Result<Self, String> {
        Self::start(hosting, 1)
    }

    pub fn for_many_rooms(hosting: &Hosting) -> Result<Self, String> {
        Self::start(hosting, ROOMS)
    }

    fn start(Hosting { listen, site }: &Hosting, rooms: usize) -> Result<Self, String> {
        let site = match site {
            Some(folder) => Some(Site::read(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?),
            None => usual_site().and_then(|folder| Site::read(&folder).ok()),
        };
        let has_site = site.is_some();
        let listening = TcpListener::bind(listen).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        });
        let (address, listener) = listening.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                format!("port {} is in use: close what has it, or name another with --listen", listen.port())
            }
            _ => format!("cannot listen on {listen}: {error}"),
        })?;
        let relay = Relay::new(rooms, || getrandom::u64().expect("the system has random numbers"));
        let (switch, is_stopping) = (Switch::new(listener, relay, site.unwrap_or_default()), Arc::default());
        let flag = Arc::clone(&is_stopping);
        let thread = Some(std::thread::spawn(move || switch.run(&flag)));
        let page = format!("http://{}/", SocketAddr::new(seen_by_others(address.ip()), address.port()));
        Ok(Self { page, address, has_site, is_stopping, thread })
    }

    /// The same, for the host's own connection, which then outlasts a change of network.
    pub fn own_page(&self) -> String {
        format!("http://{}/", SocketAddr::new(seen_from_here(self.address.ip()), self.address.port()))
    }

    /// What the host should know of it.
    pub fn describe(&self) -> String {
        let advice = if self.has_site { "" } else { &format!(" {}", Site::MISSING) };
        format!("Listening on {}.{advice}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_stopping.store(true, Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn usual_site() -> Option<PathBuf> {
    std::env::var_os(SITE_VARIABLE)
        .map(PathBuf::from)
        .or(std::env::current_exe().ok().map(|it| it.with_file_name("site")))
}

fn seen_from_here(listening: IpAddr) -> IpAddr {
    match listening {
        _ if !listening.is_unspecified() => listening,
        IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    }
}

/// Connecting a UDP socket sends nothing, and only has the system pick the address that it would send from.
fn seen_by_others(listening: IpAddr) -> IpAddr {
    let outside: IpAddr = match listening {
        _ if !listening.is_unspecified() => return listening,
        IpAddr::V4(_) => Ipv4Addr::new(192, 0, 2, 1).into(),
        IpAddr::V6(_) => Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1).into(),
    };
    let routed =
        UdpSocket::bind((listening, 0)).and_then(|socket| socket.connect((outside, 9)).and(socket.local_addr()));
    routed.map_or(seen_from_here(listening), |address| address.ip())
}
