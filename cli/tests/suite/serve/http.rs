//! Just enough HTTP/1.1 to talk to `kata serve` and to chromedriver.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const BOUNDARY: &str = "----kata-test-boundary";

pub struct Request {
    head: String,
    body: String,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    headers: Vec<(String, String)>,
    pub body: String,
}

pub fn connect(address: SocketAddr) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(120)))?;
    Ok(stream)
}

impl Request {
    pub fn new(method: &str, path: &str, body: impl Into<String>) -> Self {
        Self {
            head: format!("{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n"),
            body: body.into(),
        }
    }

    pub fn get(path: &str) -> Self {
        Self::new("GET", path, "")
    }

    /// A field named `file:a.rs` is the field `file`, holding a file of that name.
    pub fn form(path: &str, fields: &[(&str, &str)]) -> Self {
        let part = |(name, value): &(&str, &str)| {
            let name = name.replacen(':', "\"; filename=\"", 1);
            format!(
                "--{BOUNDARY}\r\ncontent-disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n"
            )
        };
        let body = format!(
            "{}--{BOUNDARY}--\r\n",
            fields.iter().map(part).collect::<String>()
        );
        Self::new("POST", path, body).header(
            "content-type",
            &format!("multipart/form-data; boundary={BOUNDARY}"),
        )
    }

    pub fn entry(author: &str, key: &str, file: &str, source: &str) -> Self {
        Self::form(
            "/katas/k/entries",
            &[
                ("author", author),
                ("key", key),
                (&format!("file:{file}"), source),
            ],
        )
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.head += &format!("{name}: {value}\r\n");
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        format!(
            "{}content-length: {}\r\n\r\n{}",
            self.head,
            self.body.len(),
            self.body
        )
        .into()
    }

    /// As one chunk, so that its length is not told beforehand.
    pub fn chunked(&self) -> Vec<u8> {
        format!(
            "{}transfer-encoding: chunked\r\n\r\n{:x}\r\n{}\r\n0\r\n\r\n",
            self.head,
            self.body.len(),
            self.body
        )
        .into()
    }

    pub fn send(&self, address: SocketAddr) -> io::Result<Response> {
        Response::after(&connect(address)?, &self.bytes())
    }
}

impl Response {
    /// Sends these bytes, and reads the answer.
    pub fn after(mut stream: &TcpStream, bytes: &[u8]) -> io::Result<Self> {
        stream.write_all(bytes)?;
        let mut reader = BufReader::new(stream);
        let mut lines = reader.by_ref().lines();
        let mut line = || {
            lines
                .next()
                .unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
        };
        let status = line()?
            .split(' ')
            .nth(1)
            .and_then(|code| code.parse().ok())
            .ok_or(io::ErrorKind::InvalidData)?;
        let mut response = Self {
            status,
            headers: Vec::new(),
            body: String::new(),
        };
        while let Some((name, value)) = line()?.split_once(':') {
            response
                .headers
                .push((name.to_ascii_lowercase(), value.trim().to_owned()));
        }
        reader
            .take(response.header("content-length").parse().unwrap_or(0))
            .read_to_string(&mut response.body)?;
        Ok(response)
    }

    /// Empty if it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .iter()
            .find(|(known, _)| known == name)
            .map_or("", |(_, value)| value)
    }

    /// The cookie that it sets, as a browser would send it back.
    pub fn cookie(&self) -> &str {
        self.header("set-cookie").split(';').next().unwrap()
    }

    #[track_caller]
    pub fn is(&self, status: u16) -> &Self {
        assert_eq!(self.status, status, "{}", self.body);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.body.contains(text), "no {text:?} in\n{}", self.body);
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.body.contains(text), "{text:?} in\n{}", self.body);
        self
    }
}
