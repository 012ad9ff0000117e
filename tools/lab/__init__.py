"""The network lab: a home network of namespaces, with faults to order. Linux only."""
