(* Eq. 6 decreases in m, so two enclosures settle each least sample size. *)
From PacProofs Require Import Basics Enclosing Statements.

Lemma ln_2_positive : 0 < ln 2.
Proof.
  pose proof ln_lt_2.
  lra.
Qed.

Lemma eq6_exists m kappa delta : 0 < m -> 0 < kappa -> 0 < delta -> eq6_defined m kappa delta.
Proof.
  intros.
  pose proof ln_2_positive.
  unfold eq6_defined, log2_defined, e_.
  routine; positive.
Qed.

Lemma ln_at_least a x : exp a <= x -> a <= ln x.
Proof.
  intros.
  rewrite <- (ln_exp a).
  apply ln_le; [ apply exp_pos | assumption ].
Qed.

Lemma eq6_decreases kappa delta a b : 1 <= kappa -> 0 < delta <= 1 -> 2 <= a -> kappa <= 2 * a -> a <= b ->
  eq6_ b kappa delta <= eq6_ a kappa delta.
Proof.
  intros.
  apply Ropp_le_cancel, (rising (fun t => - eq6_ t kappa delta)); [ lra | intros t Ht ].
  pose proof ln_2_positive.
  pose proof (exp_pos 1).
  pose proof exp_le_3.
  set (A := ln (8 * exp 1 * t / kappa)).
  set (B := ln (32 * t)).
  set (D := ln (2 * t / delta)).
  assert (1 + 1 <= A) by (apply ln_at_least, Rle_div_r; rewrite ?exp_plus; [ lra | ];
    apply Rle_trans with (exp 1 * (3 * kappa)); [ rewrite Rmult_assoc; apply Rmult_le_compat_l | ]; nra).
  assert (1 + 1 <= B) by (apply ln_at_least; rewrite exp_plus; nra).
  assert (1 <= D) by (apply ln_at_least, Rle_div_r; nra).
  assert (0 <= A * B - A - B) by nra.
  exists (2 / (t ^ 2 * ln 2) * (kappa * (A * B - A - B) / ln 2 + (D - 1))).
  split.
  - unfold eq6_, log2_, e_, A, B, D.
    auto_derive; [ routine; positive | unfold Rdiv; by_field ].
  - apply Rmult_le_pos; [ | apply Rplus_le_le_0_compat ]; nonnegative.
Qed.

Lemma luckiest : IZR (kappa0_ 1 1) = 64.
Proof.
  unfold kappa0_, Int_part.
  rewrite <- (tech_up _ (-63)); [ reflexivity | | ]; lra.
Qed.

Lemma threshold (below : R -> Prop) delta least m :
  (forall x y, x <= y -> below y -> below x) -> 0 < delta <= 1 -> (32 < least)%Z -> (32 < m)%Z ->
  below (eq6_ (IZR least) 64 delta) -> ~ below (eq6_ (IZR least - 1) 64 delta) ->
  eq6_defined (IZR m) 64 delta /\ below (eq6_ (IZR m) 64 delta) <-> (least <= m)%Z.
Proof.
  intros downward Hd Hl%IZR_lt Hm%IZR_lt at_least before.
  split.
  - intros [ _ at_m ].
    apply Z.nlt_ge.
    intros less.
    apply before.
    revert at_m.
    apply downward.
    assert (IZR m <= IZR (least - 1)) by (apply IZR_le; lia).
    rewrite minus_IZR in *.
    apply eq6_decreases; lra.
  - intros more%IZR_le.
    split; [ apply eq6_exists; lra | ].
    revert at_least.
    apply downward, eq6_decreases; lra.
Qed.

Ltac enclose := unfold eq6_, log2_, e_; interval with (i_prec 40).

Theorem hg_eq6_decreasing : Claim.hg_eq6_decreasing.
Proof.
  unfold Claim.hg_eq6_decreasing.
  routine; (apply eq6_exists || apply eq6_decreases); lra.
Qed.

Theorem hg_m_min_repaired : Claim.hg_m_min_repaired.
Proof.
  intros m H.
  rewrite luckiest.
  apply (threshold (fun x => x < 1)); try (intros; lia || lra).
  - enclose.
  - apply Rle_not_lt.
    enclose.
Qed.

Theorem hg_m_min : ~ Claim.hg_m_min.
Proof.
  intros printed.
  assert (34822 <= 34816)%Z; [ | lia ].
  apply (hg_m_min_repaired 34816%Z), (printed 34816%Z); lia.
Qed.

Theorem hg_m_min_0_04_repaired : Claim.hg_m_min_0_04_repaired.
Proof.
  intros m H.
  rewrite luckiest.
  split; (apply (threshold (fun x => x <= 1 / 25)); [ intros; lra | lra | lia | lia | | apply Rlt_not_le ]; enclose).
Qed.

Theorem hg_m_min_0_04 : ~ Claim.hg_m_min_0_04.
Proof.
  intros printed.
  assert (1556795 <= 1555878)%Z; [ | lia ].
  apply (proj1 (hg_m_min_0_04_repaired 1555878%Z eq_refl)), printed.
  lia.
Qed.
