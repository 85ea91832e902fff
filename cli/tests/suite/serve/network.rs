//! With something between the browser and the server.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use kata_judge::internals::language::toolchain::candidates;

use super::browser::Browser;
use super::keys::shown_key;
use super::nothing_lost::fill_in;
use super::server::Server;
use crate::fixture::{Contest, Ran, needs, repository, wait_for};
use crate::intake::{RIGHT, WRONG, versions};

/// Passes requests on to `server`. Its answers are lost while `losing` is set.
pub fn relay(server: SocketAddr, losing: Arc<AtomicBool>) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let pass_on = move |mut browser: TcpStream, losing: &AtomicBool| -> io::Result<()> {
        browser.peek(&mut [0])?;
        let (mut upstream, mut answer) = (TcpStream::connect(server)?, Vec::new());
        let (mut from, mut to) = (browser.try_clone()?, upstream.try_clone()?);
        thread::spawn(move || io::copy(&mut from, &mut to));
        upstream.read_to_end(&mut answer)?;
        if !losing.load(Ordering::SeqCst) {
            browser.write_all(&answer)?;
        }
        browser.shutdown(Shutdown::Both)
    };
    thread::spawn(move || {
        for browser in listener.incoming().flatten() {
            let losing = losing.clone();
            thread::spawn(move || pass_on(browser, &losing));
        }
    });
    address
}

#[test]
fn an_author_whose_first_answer_is_lost_is_not_locked_out() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let (server, losing) = (Server::start(&contest, &[]), Arc::<AtomicBool>::default());
    let site = format!("http://{}", relay(server.address, losing.clone()));
    browser.open(&format!("{site}/katas/k"));
    fill_in(&browser, "Ana", WRONG);
    losing.store(true, Ordering::SeqCst);
    browser.follow("form.card button");
    assert!(!browser.has("footer") && versions(&contest, "Ana")[0] == WRONG);
    losing.store(false, Ordering::SeqCst);

    browser.back();
    assert_eq!(browser.value("#source"), WRONG);
    fill_in(&browser, "Ana", RIGHT);
    browser.follow("form.card button");
    browser.sees("#verdict", "accepted");
    browser.open(&format!("{site}/key"));
    server.enter("Ana", &shown_key(&browser), RIGHT).is(303);
}

#[test]
fn a_lost_answer_on_a_shared_computer_gives_no_two_people_one_key() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let (server, losing) = (Server::start(&contest, &[]), Arc::<AtomicBool>::default());
    let site = format!("http://{}", relay(server.address, losing.clone()));
    let send_and_lose_the_answer = || {
        losing.store(true, Ordering::SeqCst);
        browser.follow("form.card button");
        losing.store(false, Ordering::SeqCst);
        browser.open(&format!("{site}/key"));
        shown_key(&browser)
    };
    browser.open(&format!("{site}/katas/k"));
    fill_in(&browser, "Ana", WRONG);
    let anas = send_and_lose_the_answer();
    browser.open(&format!("{site}/katas/k"));
    fill_in(&browser, "Bia", RIGHT);
    browser.follow("form.card button");
    browser.click("#another");
    let bias = send_and_lose_the_answer();
    assert_ne!(anas, bias);
    server.enter("Ana", &anas, RIGHT).is(303);
    server.enter("Bia", &bias, RIGHT).is(303);
}

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The manual's configuration, with this test's addresses and certificate.
fn configuration(proxy: SocketAddr, server: SocketAddr) -> String {
    let manual = fs::read_to_string(repository().join("docs/organizers/serving.md")).unwrap();
    let site = manual
        .split_once("```nginx")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let site = site
        .replace("listen 443", &format!("listen {proxy}"))
        .replace("127.0.0.1:8080", &server.to_string());
    assert!(
        site.contains(&proxy.to_string()) && site.contains(&server.to_string()),
        "{site}"
    );
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"));
    format!(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}\nhttp {{ access_log off; {} {} }}",
        temporary.concat(),
        site.replace("/etc/ssl/", "")
    )
}

#[test]
fn an_entry_goes_through_nginx_with_tls_as_the_manual_sets_it_up() {
    let nginx = candidates("NGINX", &["nginx"]).into_iter().next();
    let nginx = nginx.or_else(|| {
        Some("/usr/sbin/nginx".into()).filter(|path: &std::path::PathBuf| path.exists())
    });
    if !needs(
        "nginx and openssl",
        nginx.is_some() && !candidates("OPENSSL", &["openssl"]).is_empty(),
    ) {
        return;
    }
    let Some(browser) = Browser::start() else {
        return;
    };
    let (contest, folder) = (Contest::doubling(1, ""), tempfile::tempdir().unwrap());
    let server = Server::start(&contest, &["--behind-proxy"]);
    let certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout contest.key -out contest.pem";
    Ran::of(
        Command::new("openssl")
            .args(certificate.split(' '))
            .current_dir(&folder),
    )
    .exits(0);
    let proxy = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    fs::write(
        folder.path().join("nginx.conf"),
        configuration(proxy, server.address),
    )
    .unwrap();
    let mut command = Command::new(nginx.unwrap());
    let _nginx = Nginx(
        command
            .arg("-p")
            .arg(folder.path())
            .args(["-c", "nginx.conf"])
            .spawn()
            .unwrap(),
    );
    wait_for("nginx", || TcpStream::connect(proxy).ok());

    browser.open(&format!("https://{proxy}/katas/k"));
    fill_in(&browser, "José Jr.", RIGHT);
    browser.type_in(
        "#file",
        contest
            .write("large.rs", vec![b'x'; 3 << 20])
            .path("large.rs")
            .to_str()
            .unwrap(),
    );
    browser.follow("form.card button");
    browser.sees("[role=alert]", "too large");
    browser.follow("form.card button");
    browser.sees("#verdict", "accepted");
    assert_eq!(
        browser.property("html", "baseURI"),
        format!("https://{proxy}/katas/k/entries/Jos%C3%A9_Jr_")
    );
    let (cookies, key) = (browser.cookies(), shown_key(&browser));
    assert!(
        cookies
            .iter()
            .all(|cookie| cookie["secure"] == true && cookie["httpOnly"] == true),
        "{cookies:?}"
    );
    assert!(
        cookies
            .iter()
            .any(|cookie| cookie["value"].as_str().unwrap().ends_with(&key))
    );
}
