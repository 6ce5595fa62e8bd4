//! Owned bytes that need no allocation while they are few.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// As many as fit in the size of a `Vec`.
const INLINE: usize = 22;

#[derive(Debug, Clone)]
pub(crate) enum SmallBytes {
    Inline(u8, [u8; INLINE]),
    Heap(Box<[u8]>),
}

impl SmallBytes {
    /// `length` bytes, which `fill` writes.
    #[inline]
    pub fn filled(length: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        if length <= INLINE {
            let mut bytes = [0; INLINE];
            fill(&mut bytes[..length]);
            return Self::Inline(length as u8, bytes);
        }
        let mut bytes = vec![0; length];
        fill(&mut bytes);
        Self::Heap(bytes.into())
    }
}

impl Default for SmallBytes {
    fn default() -> Self {
        Self::Inline(0, [0; INLINE])
    }
}

impl AsRef<[u8]> for SmallBytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Inline(length, bytes) => &bytes[..usize::from(*length)],
            Self::Heap(bytes) => bytes,
        }
    }
}

impl From<&[u8]> for SmallBytes {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        match bytes {
            [] => Self::default(),
            _ => Self::filled(bytes.len(), |room| room.copy_from_slice(bytes)),
        }
    }
}

impl From<Vec<u8>> for SmallBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Heap(bytes.into())
    }
}

impl From<SmallBytes> for Vec<u8> {
    fn from(bytes: SmallBytes) -> Self {
        match bytes {
            SmallBytes::Inline(..) => bytes.as_ref().to_vec(),
            SmallBytes::Heap(bytes) => bytes.into(),
        }
    }
}

impl PartialEq for SmallBytes {
    fn eq(&self, other: &Self) -> bool {
        self.as_ref() == other.as_ref()
    }
}

impl Eq for SmallBytes {}

impl Ord for SmallBytes {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_ref().cmp(other.as_ref())
    }
}

impl PartialOrd for SmallBytes {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for SmallBytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_ref().hash(state);
    }
}
