"""Emptying the outbox: when, where and how surely each message is sent."""
