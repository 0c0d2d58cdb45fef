use greenroom_state::{Schema, Snapshot, StateError};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned, de::Error};

/// Data that crosses between the game and its host: to or from a service, or to a job.
///
/// It crosses as self-describing bytes, because after a hot reload the two sides may have different
/// versions of the type. Recordings keep it too, so a change of its shape needs a migration step.
pub trait Message: Serialize + DeserializeOwned + 'static {
    /// Its name, which no other message may have, and its version and migrations.
    fn schema() -> Schema;
}

/// A [`Message`] of any type, on its way.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelope(Box<Snapshot>);

impl Envelope {
    /// Wraps a message.
    pub fn new<M: Message>(message: &M) -> Result<Self, StateError> {
        let (mut snapshot, schema) = (Snapshot::default(), M::schema());
        snapshot.write(schema.name(), &schema, message)?;
        // A clone leaves the encoder's working memory behind.
        Ok(Self(Box::new(snapshot.clone())))
    }

    /// The name in the message's schema.
    pub fn name(&self) -> &str {
        self.0.keys().next().unwrap_or_default()
    }

    /// The message, if it is an `M`.
    pub fn open<M: Message>(&self) -> Result<Option<M>, StateError> {
        let schema = M::schema();
        Ok(self.0.read_verified(schema.name(), &schema)?.map(|restored| restored.value))
    }

    /// Overwrites text in it, as [`Snapshot::mask`] does.
    pub fn mask(&mut self, mask: &dyn Fn(&mut [u8])) {
        self.0.mask(mask);
    }

    /// Its size in bytes.
    pub fn bytes(&self) -> usize {
        self.0.as_bytes().len()
    }
}

impl Serialize for Envelope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

impl<'de> Deserialize<'de> for Envelope {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let snapshot = Snapshot::from_bytes(Vec::<u8>::deserialize(deserializer)?);
        snapshot.map(|it| Self(Box::new(it))).map_err(D::Error::custom)
    }
}
