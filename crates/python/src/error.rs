use minolab_cli::host::Failure;
use pyo3::PyErr;

pyo3::import_exception!(minolab._errors, InputError);

/// The exception for bad input, in the command line's words.
pub fn refusal(failure: impl Into<Failure>) -> PyErr {
    InputError::new_err(failure.into().to_plain_text())
}

/// The same for a message of this crate's own.
pub fn refuse(message: impl ToString) -> PyErr {
    InputError::new_err(message.to_string())
}

/// An error that points at no place.
pub fn plain_error(message: impl Into<String>) -> minolab::Error {
    minolab_input::Error::new(message).into()
}
