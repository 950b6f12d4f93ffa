"""The routing contract at run time: a pure state machine, its trace, and replay."""

from skillvet.gate.machine import Basis, Contract, Exemption, Gate, Load, Refusal, RouteTerms

__all__ = ["Basis", "Contract", "Exemption", "Gate", "Load", "Refusal", "RouteTerms"]
