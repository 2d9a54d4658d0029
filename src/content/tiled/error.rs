//! Why a map cannot be imported, where no one place in it is to blame.

pub struct ImportError {
    pub cause: String,
    pub help: Option<String>,
}

impl From<String> for ImportError {
    fn from(cause: String) -> Self {
        Self { cause, help: None }
    }
}
