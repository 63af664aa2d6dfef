//! Works out again the values that a record held on its way.
