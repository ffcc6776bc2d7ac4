//! Connecting to whichever member of an etcd cluster answers, and what its errors mean.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use futures_util::future::select_ok;
use prost::Message;
use tonic::client::Grpc;
use tonic::metadata::{MetadataMap, MetadataValue};
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Identity};
use tonic::{Code, Request, Status};
use tonic_prost::ProstCodec;

use super::Address;
use super::messages::{AuthenticateRequest, AuthenticateResponse, RangeRequest, RangeResponse};
use crate::error::Result;
use crate::store::network::{Server, before_quote, tls, within};
use crate::{ErrorCode, GenerateError};

pub const RANGE: &str = "/etcdserverpb.KV/Range";
pub const TXN: &str = "/etcdserverpb.KV/Txn";
const AUTHENTICATE: &str = "/etcdserverpb.Auth/Authenticate";

type Answered<T> = std::result::Result<T, Status>;

pub(in crate::store) struct Client {
    grpc: Grpc<Channel>,
    metadata: MetadataMap,
}

fn status(error: impl Error + Send + Sync + 'static) -> Status {
    Status::from_error(Box::new(error))
}

impl Client {
    pub(super) async fn call<Q: Message + 'static, A: Message + Default + 'static>(
        &mut self,
        path: &'static str,
        message: Q,
    ) -> Answered<A> {
        let request = Request::from_parts(self.metadata.clone(), Default::default(), message);
        self.grpc.ready().await.map_err(status)?;
        let answer = self.grpc.unary(request, path.parse().map_err(status)?, ProstCodec::default());
        Ok(answer.await?.into_inner())
    }
}

impl Address {
    fn tls_config(&self) -> Result<Option<ClientTlsConfig>> {
        let Some(files) = &self.tls else { return Ok(None) };
        let [roots, certificate, key] = files.each_ref().map(Option::as_deref);
        let identity = tls::check_files(roots, certificate, key)?;
        let read = |path: &Path| {
            std::fs::read(path).map_err(|error| GenerateError::new(ErrorCode::StoreFailed, error))
        };
        let config = match roots {
            Some(path) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(read(path)?)),
            None => ClientTlsConfig::new().with_native_roots(),
        };
        let Some((certificate, key)) = identity else { return Ok(Some(config)) };
        Ok(Some(config.identity(Identity::from_pem(read(certificate)?, read(key)?))))
    }

    /// Ends with a read, which only a member that is in touch with the majority answers.
    async fn dial(&self, url: &str, tls: Option<ClientTlsConfig>) -> Answered<Client> {
        let mut endpoint = Endpoint::from_shared(url.to_owned()).map_err(status)?;
        if let Some(tls) = tls {
            endpoint = endpoint.tls_config(tls).map_err(status)?;
        }
        // One listing holds a whole pool.
        let grpc = Grpc::new(endpoint.connect().await.map_err(status)?)
            .max_decoding_message_size(usize::MAX);
        let mut client = Client { grpc, metadata: MetadataMap::new() };
        // With this, a member that has no leader refuses at once.
        client.metadata.insert("hasleader", MetadataValue::from_static("true"));
        if let Some((name, password)) = self.login.clone() {
            match client.call(AUTHENTICATE, AuthenticateRequest { name, password }).await {
                Ok(AuthenticateResponse { token }) => {
                    client.metadata.insert("token", token.parse().map_err(status)?);
                }
                Err(error) if error.message().ends_with("authentication is not enabled") => {}
                Err(error) => return Err(error),
            }
        }
        let probe = RangeRequest { key: self.prefix.clone(), ..Default::default() };
        client.call::<_, RangeResponse>(RANGE, probe).await.map(|_| client)
    }
}

impl Server for Address {
    type Client = Client;
    const NAME: &str = "etcd";

    /// All members are tried at once, so that a silent one costs no time.
    async fn connect(&self, timeout: Duration) -> Result<Client> {
        let tls = self.tls_config()?;
        let attempts = self.endpoints.iter().map(|url| Box::pin(self.dial(url, tls.clone())));
        within::<Self, _>(timeout, async { Ok(select_ok(attempts).await.map_err(failure)?.0) })
            .await
    }
}

pub fn failure(status: Status) -> GenerateError {
    let says = |words: &[&str]| words.iter().any(|word| status.message().contains(word));
    let code = match status.code() {
        _ if says(&["authentication failed", "user name is empty"]) => ErrorCode::StoreDenied,
        Code::PermissionDenied => ErrorCode::StoreDenied,
        _ if says(&["database space exceeded"]) => ErrorCode::StoreFull,
        Code::DataLoss => ErrorCode::StoreCorrupt,
        // The rest pass: an election, an overload, or a token that a new connection replaces.
        _ => ErrorCode::StoreUnreachable,
    };
    let source = std::iter::successors(status.source(), |&error| error.source()).last();
    let text = source.map_or_else(|| status.message().into(), ToString::to_string);
    GenerateError::new(code, format_args!("etcd: {}", before_quote(&text)))
}
