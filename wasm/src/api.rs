//! The questions of the JavaScript API.
