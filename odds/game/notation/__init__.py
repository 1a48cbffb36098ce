"""Readers for what people type: numbers, cards, hands, shoes, rules and spreadsheets."""
