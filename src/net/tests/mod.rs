//! A relay and its players in one thread, over lines that are slow, stall and break as a seed decides.

mod feel;
mod lockstep;
mod network;
mod trust;
