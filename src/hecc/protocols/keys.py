"""Keys. Their errors never quote a secret."""

from __future__ import annotations

import inspect
import math
import operator
import traceback
import warnings
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Self, SupportsIndex, Unpack

from hecc._runtime.checks import one_of, shown, wrong_type
from hecc._runtime.native import Handle
from hecc._runtime.pickling import Recipe, recipe
from hecc.catalog.named import named_curve
from hecc.catalog.subgroup import Subgroup, holds
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import require_member
from hecc.multiply.strategy import Choices, Strategy, with_choices
from hecc.protocols import interop
from hecc.protocols.hashing import HashChoice, hash_for, message_number, nonce_candidates
from hecc.protocols.scheme import Scheme, scheme_for

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric import ec

WARN_BELOW_BITS = 100
_ENCODINGS = ("raw", "der")
_NONCES_TRIED = 1000  # each is usable about half the time at least, but in the very smallest groups


class InvalidSignature(ValueError):
    """A signature is malformed, or this key did not make it for this message."""

    __module__ = "hecc"


def _subgroup(given: object) -> Subgroup:
    if not isinstance(given, Subgroup | str):  # it may be a secret in the wrong place
        raise TypeError(
            f"subgroup must be a Subgroup or a name; got one of type {type(given).__name__}"
        )
    return named_curve(given) if isinstance(given, str) else given


def _scheme(subgroup: Subgroup, variable_time: object) -> Scheme:
    if not isinstance(variable_time, bool):  # the text "no" must not count as consent
        raise wrong_type("variable_time", "True or False", variable_time)
    return scheme_for(subgroup, has_consent=True) if variable_time else scheme_for(subgroup)


def _warn_if_weak(subgroup: Subgroup) -> None:
    if (security := scheme_for(subgroup).security).bits < WARN_BELOW_BITS:
        frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
        own_frames = takewhile(lambda frame: frame.f_globals is globals(), frames)
        warnings.warn(
            f"{subgroup.name or 'this group'} has only {math.floor(10 * security.bits) / 10} bits "
            f"of security, against {security.attack}. Keys are not safe below {WARN_BELOW_BITS}.",
            stacklevel=len([*own_frames]) + 1,  # the caller's line
        )


class VerifyingKey:
    """A public key. It is an element of the subgroup other than zero."""

    __slots__ = ("_element", "_scheme", "_subgroup")
    _element: GroupElement
    _scheme: Scheme
    _subgroup: Subgroup

    def __new__(cls, element: GroupElement, subgroup: Subgroup | str) -> Self:
        subgroup = _subgroup(subgroup)
        if not isinstance(element, GroupElement):
            raise TypeError(
                f"element must be a point or a divisor; got one of type {type(element).__name__}"
            )
        require_member(subgroup.group, element)
        if not element:
            raise ValueError("a public key must not be zero")
        if not holds(subgroup, element):
            raise ValueError(
                f"a public key must be in the subgroup of prime order; got {shown(element)}"
            )
        _warn_if_weak(subgroup)
        return cls._of(element, subgroup)

    @classmethod
    def _of(cls, element: GroupElement, subgroup: Subgroup) -> Self:
        key = object.__new__(cls)
        key._element, key._subgroup, key._scheme = element, subgroup, scheme_for(subgroup)
        return key

    @property
    def element(self) -> GroupElement:
        """The key as an element of the group."""
        return self._element

    @property
    def subgroup(self) -> Subgroup:
        """The subgroup that the key belongs to."""
        return self._subgroup

    def verify(
        self,
        signature: bytes,
        message: bytes,
        hash: HashChoice = "sha256",
        *,
        prehashed: bool = False,
        encoding: str = "raw",
    ) -> None:
        """Returns None if a signature is good, and raises `InvalidSignature` if it is not.

        The other arguments are those of `SigningKey.sign`.
        """
        one_of(encoding, _ENCODINGS, "encoding")
        scheme = self._scheme
        number = message_number(message, hash_for(hash), prehashed, scheme.order)
        r, s = self._parts(signature, encoding)
        if not (0 < r < scheme.order and 0 < s < scheme.order):
            raise InvalidSignature("r and s must be above 0 and below the order")
        if not scheme.is_valid(self._element, number, r, s):
            raise InvalidSignature("the signature is not this key's for this message")

    def _parts(self, signature: object, encoding: str) -> tuple[int, int]:
        if not isinstance(signature, bytes | bytearray | memoryview):
            raise InvalidSignature(
                f"a signature is bytes; got one of type {type(signature).__name__}"
            )
        data, length = bytes(signature), self._scheme.length
        if encoding == "der":
            try:
                return interop.signature_from_der(data)
            except ValueError:
                raise InvalidSignature("the signature is not well-formed DER") from None
        if len(data) != 2 * length:
            raise InvalidSignature(f"a raw signature has {2 * length} bytes here; got {len(data)}")
        return int.from_bytes(data[:length]), int.from_bytes(data[length:])

    def to_bytes(self, compressed: bool = True) -> bytes:
        """Returns the bytes of the key's element."""
        return self._element.to_bytes(compressed)

    @classmethod
    def from_bytes(cls, data: bytes, subgroup: Subgroup | str) -> Self:
        """Returns the key whose `to_bytes()` gave these bytes, in a subgroup or one of that
        name."""
        return cls(_subgroup(subgroup).group.from_bytes(data), subgroup)

    def to_cryptography(self) -> ec.EllipticCurvePublicKey:
        """Returns the key as one of the package `cryptography`.

        This needs the extra `interop`, and a curve that `cryptography` knows.
        """
        return interop.public_key(self._subgroup, self.to_bytes(compressed=False))

    @classmethod
    def from_cryptography(cls, key: object) -> Self:
        """Takes a public key of the package `cryptography`. It needs the extra `interop`."""
        return cls.from_bytes(*interop.read_public_key(key))

    def to_pem(self) -> bytes:
        """Returns the key as PEM, in the format SubjectPublicKeyInfo. It needs the extra
        `interop`."""
        return interop.public_pem(self.to_cryptography())

    @classmethod
    def from_pem(cls, pem: str | bytes) -> Self:
        """Reads a public key from PEM. It needs the extra `interop`."""
        return cls.from_bytes(*interop.read_public_pem(pem))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, VerifyingKey) and (self._element, self._subgroup) == (
            other._element,
            other._subgroup,
        )

    def __hash__(self) -> int:
        return hash(self._element)

    def __repr__(self) -> str:
        name = self._subgroup.name or "an unnamed group"
        return f"<VerifyingKey on {name}: {self.to_bytes().hex()}>"

    def __reduce__(self) -> Recipe:
        return recipe(None, "VerifyingKey", self._element, self._subgroup)


class SigningKey:
    """A secret key, for signatures and for key exchange.

    Wherever a method takes a subgroup, you can also give its name in the catalogue.

    In a group with 64 bits of security or more, the secret is used in constant time or not at all.
    If hecc has no constant-time code for the group, you get a `ValueError`. To accept that the time
    reveals the secret, give `variable_time=True` when you make or read the key.

    >>> key = SigningKey.generate("genus2-256")
    >>> key.verifying_key.verify(key.sign(b"message"), b"message")
    >>> other = SigningKey.generate("genus2-256")
    >>> key.exchange(other.verifying_key) == other.exchange(key.verifying_key)
    True
    """

    __slots__ = ("_public", "_scheme", "_secret", "_subgroup")
    _public: VerifyingKey | None
    _scheme: Scheme
    _secret: Handle
    _subgroup: Subgroup

    def __init__(self, *_: object) -> None:
        raise TypeError("make a key with SigningKey.generate, from_secret or from_bytes")

    @classmethod
    def _of(cls, secret: Handle | None, subgroup: Subgroup, scheme: Scheme) -> Self:
        """Keeps a secret. It uses the secret only if the scheme allows that."""
        if secret is None:
            raise ValueError("the secret must be above 0 and below the order of the subgroup")
        _warn_if_weak(subgroup)
        key = object.__new__(cls)
        key._secret, key._scheme, key._subgroup, key._public = secret, scheme, subgroup, None
        if scheme.is_usable:
            key._public = key.verifying_key
        return key

    @classmethod
    def _of_integer(cls, secret: int, subgroup: Subgroup, variable_time: bool) -> Self:
        scheme = _scheme(subgroup, variable_time)
        fits = 0 < secret < scheme.order
        held = scheme.secrets.read(secret.to_bytes(scheme.length)) if fits else None
        return cls._of(held, subgroup, scheme)

    @classmethod
    def generate(cls, subgroup: Subgroup | str, *, variable_time: bool = False) -> Self:
        """Makes a new key from the operating system's randomness."""
        scheme = _scheme(subgroup := _subgroup(subgroup), variable_time)
        scheme.require_usable()
        return cls._of(scheme.secrets.random(), subgroup, scheme)

    @classmethod
    def from_secret(
        cls, secret: SupportsIndex, subgroup: Subgroup | str, *, variable_time: bool = False
    ) -> Self:
        """Makes a key from its secret, which is an integer from 1 to the subgroup's order minus
        1."""
        _scheme(subgroup := _subgroup(subgroup), variable_time).require_usable()
        if not isinstance(secret, SupportsIndex):
            raise TypeError(f"secret must be an integer; got one of type {type(secret).__name__}")
        return cls._of_integer(operator.index(secret), subgroup, variable_time)

    @classmethod
    def from_bytes(
        cls, data: bytes, subgroup: Subgroup | str, *, variable_time: bool = False
    ) -> Self:
        """Makes a key from the bytes that `to_bytes` returned.

        A stored key opens in every group. If it needs `variable_time=True`, the error comes when
        the secret is used.
        """
        scheme = _scheme(subgroup := _subgroup(subgroup), variable_time)
        if not isinstance(data, bytes | bytearray | memoryview):
            raise TypeError(f"data must be bytes; got one of type {type(data).__name__}")
        if (length := memoryview(data).nbytes) != scheme.length:
            raise ValueError(f"a secret key has {scheme.length} bytes here; got {length}")
        return cls._of(scheme.secrets.read(data), subgroup, scheme)

    def to_bytes(self) -> bytes:
        """Returns the secret as a big-endian number, with as many bytes as the subgroup's order
        has."""
        return self._scheme.secrets.to_bytes(self._secret)

    @property
    def verifying_key(self) -> VerifyingKey:
        """The public key that belongs to this secret key."""
        return self._public or VerifyingKey._of(
            self._scheme.times_generator(self._secret), self._subgroup
        )

    @property
    def subgroup(self) -> Subgroup:
        """The subgroup that the key belongs to."""
        return self._subgroup

    @property
    def constant_time(self) -> bool:
        """Whether hecc has code for this key whose time does not depend on the secret."""
        return self._scheme.secrets.are_kept

    def sign(
        self,
        message: bytes,
        hash: HashChoice = "sha256",
        *,
        prehashed: bool = False,
        encoding: str = "raw",
    ) -> bytes:
        """Signs a message. On an elliptic curve, the result is a standard ECDSA signature.

        One key and one message always give the same signature, as in RFC 6979. `hash` is a name or
        a constructor from `hashlib`. With `prehashed`, the message is itself a digest of that hash.

        The `encoding` "raw" is r and then s, each with as many bytes as the order. The encoding
        "der" needs the extra `interop`.
        """
        one_of(encoding, _ENCODINGS, "encoding")
        scheme, chosen = self._scheme, hash_for(hash)
        number, length = message_number(message, chosen, prehashed, scheme.order), scheme.length
        candidates = nonce_candidates(chosen, self.to_bytes() + number.to_bytes(length), length)
        if not (parts := scheme.sign(self._secret, islice(candidates, _NONCES_TRIED), number)):
            raise ValueError(
                f"a subgroup of order {scheme.order} is too small to sign this message"
            )
        r, s = parts
        return (
            r.to_bytes(length) + s.to_bytes(length)
            if encoding == "raw"
            else interop.signature_to_der(r, s)
        )

    def exchange(
        self, peer: VerifyingKey, strategy: Strategy | None = None, **choices: Unpack[Choices]
    ) -> bytes:
        """Returns the secret that this key shares with a peer's public key, by Diffie-Hellman.

        In genus 1 the bytes are the x coordinate. For an Edwards curve, that is the x of its
        Montgomery model. In higher genus they are u0, ..., u(g-1). Each number is big-endian, with
        as many bytes as a field element. Pass the result through a key derivation function before
        you use it.

        The strategy and the keywords are those of a subgroup's `mul_secret`. So
        `coordinates=suite` runs your own formulae.
        """
        if not isinstance(peer, VerifyingKey):
            raise TypeError(f"peer must be a VerifyingKey; got one of type {type(peer).__name__}")
        if peer._scheme is not self._scheme and peer.subgroup != self.subgroup:
            raise ValueError(
                f"both keys must be of one subgroup; got {shown(self.subgroup)} and "
                f"{shown(peer.subgroup)}"
            )
        chosen = None if strategy is None and not choices else with_choices(strategy, **choices)
        return self._scheme.shared_bytes(self._secret, peer._element, chosen)

    def to_cryptography(self) -> ec.EllipticCurvePrivateKey:
        """Returns the key as one of the package `cryptography`.

        This needs the extra `interop`, and a curve that `cryptography` knows.
        """
        return interop.private_key(self.subgroup, self.to_bytes())

    @classmethod
    def from_cryptography(cls, key: object, *, variable_time: bool = False) -> Self:
        """Takes a private key of the package `cryptography`. It needs the extra `interop`."""
        return cls._of_integer(*interop.read_private_key(key), variable_time)

    def to_pem(self, password: bytes | None = None) -> bytes:
        """Returns the key as PEM, in the format PKCS #8. It needs the extra `interop`."""
        return interop.private_pem(self.to_cryptography(), password)

    @classmethod
    def from_pem(
        cls, pem: str | bytes, password: bytes | None = None, *, variable_time: bool = False
    ) -> Self:
        """Reads a private key from PEM. It needs the extra `interop`."""
        return cls._of_integer(*interop.read_private_pem(pem, password), variable_time)

    def _fingerprint(self) -> bytes:
        return self._scheme.secrets.fingerprint(self._secret)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, SigningKey)
            and self._subgroup == other._subgroup
            and self._fingerprint() == other._fingerprint()
        )

    def __hash__(self) -> int:
        return hash(self._fingerprint())

    def __repr__(self) -> str:
        return f"<SigningKey for {self._public or self._subgroup.name or 'an unnamed group'}>"

    def __reduce__(self) -> Recipe:
        consent = {"variable_time": True} if self._scheme.has_consent else {}
        return recipe(None, "SigningKey.from_bytes", self.to_bytes(), self._subgroup, **consent)
