//! TLS as libpq understands it. Nothing here touches the process's default provider.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{
    WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature_with_raw_key,
};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem::PemObject};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
};
use x509_cert::der::oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME};
use x509_cert::der::{Decode, Encode};
use x509_cert::{Certificate, TbsCertificate};

use super::refuse_parameter;
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

/// What is checked of the server's certificate.
#[derive(Clone, Copy)]
pub(in crate::store) enum Check<'a> {
    Nothing,
    /// That an authority in this file signed it.
    Authority(&'a Path),
    /// That too, or without a file that one of the system's did; and that it names the host.
    Name(Option<&'a Path>),
}

fn unreadable(parameter: &str, error: impl Display) -> GenerateError {
    refuse_parameter(parameter, &format!("names a file that cannot be used ({error})"))
}

fn read_certificates(parameter: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let all = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect::<std::result::Result<Vec<_>, _>>);
    match all.map_err(|error| unreadable(parameter, error))? {
        all if all.is_empty() => Err(unreadable(parameter, "it has no PEM certificate")),
        all => Ok(all),
    }
}

/// `identity` is the client's certificate file and key file.
pub(in crate::store) fn config(
    check: Check<'_>,
    identity: Option<(&Path, &Path)>,
) -> Result<ClientConfig> {
    // ring is marked deprecated for its lack of post-quantum key exchange. The alternative, AWS-LC,
    // would add megabytes to every package and minutes to every build from source.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider();
    let verifier = Verifier {
        trusted: match check {
            Check::Nothing => None,
            Check::Name(None) => Some(rustls_native_certs::load_native_certs().certs),
            Check::Authority(path) | Check::Name(Some(path)) => {
                Some(read_certificates("sslrootcert", path)?)
            }
        },
        checks_name: matches!(check, Check::Name(_)),
        algorithms: provider.signature_verification_algorithms,
    };
    let builder = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| GenerateError::new(ErrorCode::Internal, error))?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let Some((certificate, key)) = identity else { return Ok(builder.with_no_client_auth()) };
    // The PEM reader's own errors can quote a line of the key.
    let key = PrivateKeyDer::from_pem_file(key)
        .map_err(|_| unreadable("sslkey", "expected a readable PEM key with no passphrase"))?;
    builder
        .with_client_auth_cert(read_certificates("sslcert", certificate)?, key)
        .map_err(|error| unreadable("sslcert", error))
}

/// For clients that read the files themselves, whose errors would name no parameter and can quote a
/// key. Gives the client's certificate and key.
pub(in crate::store) fn check_files<'a>(
    roots: Option<&Path>,
    certificate: Option<&'a Path>,
    key: Option<&'a Path>,
) -> Result<Option<(&'a Path, &'a Path)>> {
    if certificate.is_some() != key.is_some() {
        return Err(refuse_parameter("sslcert", "and sslkey must be given together"));
    }
    let identity = certificate.zip(key);
    config(roots.map_or(Check::Nothing, Check::Authority), identity).map(|_| identity)
}

#[derive(Debug)]
struct Verifier {
    trusted: Option<Vec<CertificateDer<'static>>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

type Checked<T> = std::result::Result<T, rustls::Error>;

fn parse(certificate: &CertificateDer<'_>) -> Checked<TbsCertificate> {
    Ok(Certificate::from_der(certificate)
        .map_err(|_| CertificateError::BadEncoding)?
        .tbs_certificate)
}

/// A certificate with no alternative names is for the host in its common name.
fn has_only_common_name(certificate: &TbsCertificate, host: &str) -> bool {
    let mut extensions = certificate.extensions.iter().flatten();
    let mut attributes = certificate.subject.0.iter().flat_map(|part| part.0.iter());
    !extensions.any(|extension| extension.extn_id == ID_CE_SUBJECT_ALT_NAME)
        && attributes.any(|attribute| {
            attribute.oid == COMMON_NAME
                && attribute.value.value().eq_ignore_ascii_case(host.as_bytes())
        })
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Checked<ServerCertVerified> {
        let Some(trusted) = &self.trusted else { return Ok(ServerCertVerified::assertion()) };
        let fields = parse(certificate)?;
        let [from, to] = [fields.validity.not_before, fields.validity.not_after]
            .map(|time| time.to_unix_duration().as_secs());
        // A self-signed server is trusted by naming its own certificate, which rustls would refuse.
        if !(trusted.contains(certificate) && (from..=to).contains(&now.as_secs())) {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(trusted.iter().cloned());
            let parsed = ParsedCertificate::try_from(certificate)?;
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                &roots,
                intermediates,
                now,
                self.algorithms.all,
            )?;
        }
        if self.checks_name && !has_only_common_name(&fields, &host.to_str()) {
            // The detailed error would quote the host.
            verify_server_name(&ParsedCertificate::try_from(certificate)?, host)
                .map_err(|_| CertificateError::NotValidForName)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    /// Goes by the key alone, since rustls cannot read an X.509 version 1 certificate.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        let key = parse(certificate)?.subject_public_key_info.to_der();
        let key = key.map_err(|_| CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
