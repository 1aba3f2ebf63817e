"""Playing the rounds that a show plans: in real time, in a process that chat and pages cannot hold up."""
