//! Running routes, and walking to a goal.

mod arriving;
mod joining;
mod routes;
