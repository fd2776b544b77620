(* The geometry of wide margins, and what eq. 13 is worth in infinite dimension. *)
From PacProofs Require Import Basics Statements Arcs Eq13 SquareSummable.

(* The cosines of the angles between w and two examples, each turned by its label. *)
Lemma three_cosines w u x s y a b c : in_l2_ w -> inner_ w w = 1 -> in_l2_ u -> in_l2_ x -> s ^ 2 = 1 -> y ^ 2 = 1 ->
  0 < length_ u -> 0 < length_ x ->
  0 <= a ^ 2 + b ^ 2 + c ^ 2 + 2 * a * b * (s * inner_ w u / length_ u) + 2 * a * c * (y * inner_ w x / length_ x)
       + 2 * b * c * (s * y * inner_ u x / (length_ u * length_ x)).
Proof.
  intros Hw unit Hu Hx Hs Hy first second.
  apply (Rle_trans _ _ _ (gram_series w u x a (b * s / length_ u) (c * y / length_ x) Hw Hu Hx)).
  right.
  rewrite unit, <- (pow2_sqrt (inner_ u u)), <- (pow2_sqrt (inner_ x x)) by now apply inner_nonnegative.
  fold (length_ u) (length_ x).
  assert ((s = 1 \/ s = -1) /\ (y = 1 \/ y = -1)) as signs by (clear - Hs Hy; split; nra).
  destruct signs as [ [ -> | -> ] [ -> | -> ] ]; by_field.
Qed.

Lemma positive_length u : length_ u <> 0 -> 0 < length_ u.
Proof.
  pose proof (sqrt_pos (inner_ u u)).
  unfold length_.
  lra.
Qed.

Theorem beyond_wide_cap : Claim.beyond_wide_cap.
Proof.
  intros w u x s y Gamma [ Hw unit ] Hu Hx Hs Hy [ three%sqrt_sqrt wide ] [ (_ & _ & first%positive_length) margin ].
  assert (0 < Gamma /\ 3 < 4 * Gamma ^ 2) as [ ] by (pose proof (sqrt_pos 3); split; nra).
  clear three wide.
  pose proof (fun a b c => three_cosines w u x s y a b c Hw unit Hu Hx Hs Hy first) as gram.
  clear Hs Hy.
  apply (Rmult_le_compat_l Gamma) in margin; [ | lra ].
  unfold near_.
  split.
  - intros [ (_ & _ & second%positive_length) other ].
    apply (Rmult_le_compat_l Gamma) in other; [ | lra ].
    specialize (gram (-2 * Gamma) 1 1 second).
    assert (1 / 2 < s * y * inner_ u x / (length_ u * length_ x)) as close by lra.
    apply Rlt_div_r in close; [ | unfold Rgt; positive ].
    conjuncts; auto using length_exists, inner_exists; [ | lra ].
    apply sqrt_lt_0_alt.
    now rewrite sqrt_0.
  - intros ([ _ second%sqrt_lt_R0 ] & _ & close).
    fold (length_ x) in second.
    specialize (gram (2 * Gamma) (-2) 1 second).
    assert (1 / 2 < s * y * inner_ u x / (length_ u * length_ x))
      by (apply -> Rlt_div_r; [ lra | unfold Rgt; positive ]).
    assert (0 < Gamma * (y * inner_ w x / length_ x)) as cosine by lra.
    assert (0 < y * inner_ w x / length_ x) as right by (clear gram margin close; nra).
    apply Rlt_div_r in right; [ | assumption ].
    split; [ now apply inner_exists | lra ].
Qed.

Lemma root_power m x : (1 <= m)%Z -> 0 < x -> 0 < real_power x (1 / IZR m) /\ powerRZ (real_power x (1 / IZR m)) m = x.
Proof.
  intros Hm Hx.
  unfold real_power.
  destruct (Rlt_dec 0 x); [ | lra ].
  split; [ positive | ].
  apply ln_inv; try positive.
  rewrite ln_power, ln_exp by (lia || positive).
  apply IZR_le in Hm.
  by_field.
Qed.

Theorem hg_eq13_infinite : Claim.hg_eq13_infinite.
Proof.
  intros m Gamma delta Hm%IZR_le low high small certain.
  pose proof (conj low high) as range.
  pose proof (eq13_exists (IZR m) (IZR m + 1) Gamma delta Hm range small).
  rewrite eq13_expanded by assumption.
  destruct (margin_angle Gamma range) as (inside%sqrt_sqrt & level & _).
  pose proof (ln_nonpositive delta (conj small certain)).
  assert (0 <= ln (IZR m)) by (rewrite <- ln_1; apply ln_le; lra).
  set (s := sqrt (1 - Gamma ^ 2)) in *.
  pose proof (ln_nonpositive (1 - s) ltac:(lra)).
  set (cost := _ + 2 - ln delta).
  assert (2 - ln delta <= cost) by (unfold cost; nra).
  split.
  - intros vacuous.
    split; [ assumption | ].
    replace (2 / IZR m * cost) with (2 * cost / IZR m) by lra.
    apply Rle_div_r; [ lra | ].
    destruct vacuous as [ -> | [ three%sqrt_sqrt narrow ] ]; [ lra | ].
    assert (4 * Gamma ^ 2 <= 3) as square by (clear - three narrow low; nra).
    assert (1 - s <= / 2) as half%ln_le by (clear - inside level square; nra); [ | lra ].
    rewrite ln_Rinv in half by lra.
    pose proof ln_lt_2.
    unfold cost.
    nra.
  - intros two%IZR_le.
    routine.
    unfold real_power.
    destruct (Rlt_dec 0 delta); [ | lra ].
    pose proof (exp_ineq1_le (1 / (IZR m - 1) * ln delta)).
    assert (0 < 1 / (IZR m - 1)) by positive.
    assert (1 / (IZR m - 1) <= 2 / IZR m).
    { apply le_by_gap with ((IZR m - 2) / (IZR m * (IZR m - 1))); [ by_field | nonnegative ]. }
    clearbody cost.
    nra.
Qed.
