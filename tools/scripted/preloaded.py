"""What an online seat imports only on first use, for a process that seats are forked from."""

import cryptography.hazmat.backends.openssl.backend
import cryptography.hazmat.primitives.serialization  # noqa: F401
import filelock  # noqa: F401

import lantern.play.guest_visit
import lantern.play.host_visit
import lantern.storage.profile  # noqa: F401
import signalling.discovery  # noqa: F401
