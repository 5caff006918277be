use minolab_cli::host::Failure;
use pyo3::PyErr;

pyo3::import_exception!(minolab._errors, InputError);

/// The exception for bad input, in the command line's words.
pub fn refusal<F: Into<Failure>>(failure: F) -> PyErr {
    InputError::new_err(failure.into().to_plain_text())
}

/// The same for a message of this crate's own.
pub fn refuse(message: impl ToString) -> PyErr {
    InputError::new_err(message.to_string())
}
