(* The tactic "interval", without the axioms that it would otherwise add. *)
From Interval Require Specific_stdz Specific_ops.
From Interval Require Export Tactic.

(* Interval's default numbers are machine integers and floats, which Coq describes by axioms. These are plain Z. *)
Module Floats := Specific_ops.SpecificFloat Specific_stdz.StdZRadix2.
Module Enclosures := Tactic.IntervalTactic Floats.
Export Enclosures.
