"""What a deal weighs, in a shoe of known cards or of a known count."""
