//! The headers of WS-Addressing 1.0, and WS-Security's `UsernameToken`.

use std::fmt;
use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::block::{Block, text_of};
use super::headers::Headers;
use super::message::ADDRESSING;
use super::operation::Operation;
use crate::tree::Tree;
use crate::typed::Result;
use crate::{Base64Binary, DateTime, Error, xml};

const OASIS: &str = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss";

/// A name and a password. Neither `Debug` nor an error shows the password.
#[derive(Clone)]
pub struct UsernameToken {
    name: String,
    password: String,
    is_digest: bool,
}

impl UsernameToken {
    /// Sends the password as it is, so use it only over HTTPS.
    pub fn text(name: impl Into<String>, password: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            password: password.into(),
            is_digest: false,
        }
    }

    /// Sends a hash of the password, the time and a random number, as ONVIF devices demand.
    pub fn digest(name: impl Into<String>, password: impl Into<String>) -> Self {
        Self {
            is_digest: true,
            ..Self::text(name, password)
        }
    }
}

impl fmt::Debug for UsernameToken {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("UsernameToken")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

impl Headers {
    /// Adds `wsa:Action`, `wsa:To` and a new `wsa:MessageID`, for one request.
    #[must_use]
    pub fn with_addressing<I, O>(self, operation: Operation<I, O>, address: &str) -> Self {
        self.with_text("Action", operation.signature.request.addressing_action)
            .with_text("MessageID", &Uuid::new_v4().urn().to_string())
            .with_text("To", address)
    }

    /// For a server: adds `wsa:Action` and `wsa:RelatesTo`, if the `request` has a `wsa:MessageID`.
    #[must_use]
    pub fn with_reply_addressing<I, O>(
        self,
        operation: Operation<I, O>,
        request: &Headers,
    ) -> Self {
        let id = request
            .0
            .iter()
            .find(|block| block.name() == (ADDRESSING, "MessageID"));
        match id.zip(operation.signature.response) {
            Some((id, response)) => self
                .with_text("Action", response.addressing_action)
                .with_text("RelatesTo", &text_of(&id.tree, id.node)),
            None => self,
        }
    }

    fn with_text(mut self, local: &str, text: &str) -> Self {
        let mut tree = Tree::new();
        push_leaf(&mut tree, [ADDRESSING, "wsa", local], None, text);
        self.0.push(Block::new(tree));
        self
    }

    /// Adds `wsse:Security` with the token, for one request.
    pub fn with_username_token(mut self, token: &UsernameToken) -> Result<Self> {
        let (security, mut tree) = (format!("{OASIS}-wssecurity-secext-1.0.xsd"), Tree::new());
        for local in ["Security", "UsernameToken"] {
            let name = tree.intern(&security, "wsse", local);
            tree.open_element(name);
        }
        let (own, kind) = (
            |local| [&security, "wsse", local],
            |kind| format!("{OASIS}-username-token-profile-1.0#{kind}"),
        );
        push_leaf(&mut tree, own("Username"), None, &token.name);
        if token.is_digest {
            let seconds = SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_secs();
            let created =
                DateTime::try_from(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))?
                    .to_string();
            let (nonce, base64) = (Uuid::new_v4().into_bytes(), |bytes: &[u8]| {
                Base64Binary::from(bytes.to_vec()).to_string()
            });
            let hashed = [&nonce, created.as_bytes(), token.password.as_bytes()].concat();
            let digest = base64(&sha1_smol::Sha1::from(hashed).digest().bytes());
            push_leaf(
                &mut tree,
                own("Password"),
                Some(("Type", kind("PasswordDigest"))),
                &digest,
            );
            let encoding = (
                "EncodingType",
                format!("{OASIS}-soap-message-security-1.0#Base64Binary"),
            );
            push_leaf(&mut tree, own("Nonce"), Some(encoding), &base64(&nonce));
            push_leaf(
                &mut tree,
                [
                    &format!("{OASIS}-wssecurity-utility-1.0.xsd"),
                    "wsu",
                    "Created",
                ],
                None,
                &created,
            );
        } else if xml::check_characters(&token.password, false).is_ok() {
            push_leaf(
                &mut tree,
                own("Password"),
                Some(("Type", kind("PasswordText"))),
                &token.password,
            );
        } else {
            return Err(Error::invalid(
                "soap",
                "the password has a character that XML cannot hold",
            ));
        }
        (0..2).for_each(|_| tree.close_element());
        self.0.push(Block::new(tree));
        Ok(self)
    }
}

fn push_leaf(
    tree: &mut Tree,
    [namespace, prefix, local]: [&str; 3],
    attribute: Option<(&str, String)>,
    text: &str,
) {
    let name = tree.intern(namespace, prefix, local);
    tree.open_element(name);
    if let Some((local, value)) = attribute {
        let name = tree.intern("", "", local);
        tree.push_attribute(name, &value);
    }
    tree.push_text(text);
    tree.close_element();
}
