"""What only the whole tree can tell: where references lead, and what follows from that."""
