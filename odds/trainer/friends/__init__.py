"""Tables that friends share: plain state machines, which are told the time and do no networking."""
