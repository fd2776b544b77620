(* Eq. 13, and how it compares with the exact mass of the cap. *)
From PacProofs Require Import Basics Statements Arcs.

Lemma eq13_exists m d Gamma delta : 1 <= m -> 0 < Gamma <= 1 -> 0 < delta -> eq13_defined m d Gamma delta.
Proof.
  intros Hm H%margin_angle Hd.
  unfold eq13_defined, e_.
  routine; positive.
Qed.

Lemma eq13_expanded m d Gamma delta : 1 <= m -> 0 < Gamma <= 1 -> 0 < delta ->
  eq13_ m d Gamma delta = 2 / m * (- d * ln (1 - sqrt (1 - Gamma ^ 2)) + 2 * ln m + 2 - ln delta).
Proof.
  intros Hm H%margin_angle Hd.
  unfold eq13_, e_.
  rewrite !ln_div, ln_1, (ln_pow (m * _)), ln_mult, ln_exp by positive.
  simpl INR.
  ring.
Qed.

Lemma ln_nonpositive x : 0 < x <= 1 -> ln x <= 0.
Proof.
  intros H.
  rewrite <- ln_1.
  apply ln_le; lra.
Qed.

Lemma ln_two_below_one : ln 2 < 1.
Proof.
  rewrite <- (ln_exp 1).
  apply ln_increasing; [ lra | ].
  pose proof (exp_ineq1 1).
  lra.
Qed.

Theorem hg_eq13 : Claim.hg_eq13.
Proof.
  intros n m d Gamma delta Hn Hm Hd low high small.
  pose proof (IZR_le _ _ Hm).
  pose proof (conj low high) as range.
  set (k := Z.min n (m + 1)).
  assert (1 <= k /\ k - 1 <= d)%Z as [ Hk fewer%IZR_le ] by lia.
  clearbody k.
  pose proof (cap_positive k Gamma Hk range).
  routine; try positive; auto using cap_exists, eq13_exists.
  destruct (margin_angle Gamma range) as (_ & level & _).
  destruct (cap_between k Gamma Hk range) as [ least%ln_le _ ]; [ | positive ].
  rewrite ln_div, ln_power in least by (lia || positive).
  pose proof (ln_nonpositive (1 - sqrt (1 - Gamma ^ 2)) ltac:(lra)).
  rewrite eq13_expanded, !ln_div, ln_1, ln_pow by (assumption || positive).
  simpl INR.
  pose proof ln_two_below_one.
  replace (2 * (1 / IZR m * _)) with (2 / IZR m * (- ln (cap_ k Gamma) + 2 * ln (IZR m) + 1 - ln delta)) by lra.
  apply Rmult_le_compat_l; [ nonnegative | nra ].
Qed.
