(* Sequences cut to finitely many entries, and the continuity of the cap's mass. *)
From PacProofs Require Import Basics Statements Arcs Vectors SquareSummable.

Lemma dot_cut k u v a b : (0 <= k)%Z -> dot_ (k + 1) (cut_ k u a) (cut_ k v b) = dot_ k u v + a * b.
Proof.
  intros Hk.
  unfold dot_, cut_.
  rewrite sum_last by lia.
  f_equal; [ apply sum_same; intros | ]; indicators; lia || ring.
Qed.

Theorem beyond_truncation : Claim.beyond_truncation.
Proof.
  intros w x N y s t Gamma [ Hw unit ] Hx HN label [ [ _ first%sqrt_sqrt ] Hs ] [ [ _ second%sqrt_sqrt ] Ht ].
  rewrite <- Hs in first.
  rewrite <- Ht in second.
  assert (0 <= s /\ 0 <= t) as [ ] by (subst; split; apply sqrt_pos).
  clear Hs Ht.
  assert (y = 1 \/ y = -1) as sign by (clear - label; nra).
  assert (- (s * t) <= tail_ N w x <= s * t) as schwarz.
  { pose proof (tails_schwarz N w x Hw Hx HN) as squares.
    rewrite <- first, <- second in squares.
    assert (0 <= s * t) as product by nonnegative.
    clear - squares product.
    split; nra. }
  unfold norm_, norm_defined.
  rewrite !dot_cut by assumption.
  unfold tail_ in *.
  replace (dot_ N x x + y * t * (y * t)) with (inner_ x x) by (destruct sign as [ -> | -> ]; lra).
  fold (length_ x).
  conjuncts; [ lra | now apply inner_exists | destruct sign as [ -> | -> ]; lra | ].
  intros [ (_ & [ _ square ] & long) margin ].
  split; [ easy | ].
  assert (0 < length_ x) by (pose proof (sqrt_pos (inner_ x x)); unfold length_ in *; lra).
  assert (s * t <= s * length_ x).
  { apply Rmult_le_compat_l; [ assumption | ].
    rewrite <- (sqrt_square t) by assumption.
    apply sqrt_le_1_alt.
    pose proof (dot_nonnegative N x).
    lra. }
  apply Rle_div_r in margin; [ | assumption ].
  apply -> Rle_div_r; [ destruct sign as [ -> | -> ]; lra | assumption ].
Qed.

Lemma rim_continuous (Gamma : R) : 0 < Gamma <= 1 -> continuous rim Gamma.
Proof.
  intros H%margin_angle.
  apply (continuous_comp (fun t => sqrt (1 - t ^ 2)) acos).
  - apply continuous_sqrt_comp, (ex_derive_continuous (fun t => 1 - t ^ 2)).
    now auto_derive.
  - apply continuity_pt_filterlim, derivable_continuous_pt, derivable_pt_acos.
    lra.
Qed.

Lemma cap_continuous k (Gamma : R) : (2 <= k)%Z -> 0 < Gamma <= 1 -> continuous (cap_ k) Gamma.
Proof.
  intros Hk H.
  apply continuous_ext with (fun t => arc_ (k - 2) (rim t) / arc_ (k - 2) PI); [ intros; now rewrite cap_as_share | ].
  generalize (arc_ (k - 2) PI).
  intros whole.
  apply (continuous_comp rim (fun phi => arc_ (k - 2) phi / whole)); [ now apply rim_continuous | ].
  apply (ex_derive_continuous (fun phi => arc_ (k - 2) phi / whole)).
  auto_derive.
  eexists.
  apply arc_slope.
  lia.
Qed.

Lemma bound_from_the_left (f : R -> R) x r : 0 < x -> continuous f x -> (forall t, 0 < t < x -> r <= f t) -> r <= f x.
Proof.
  intros Hx continuity below.
  apply Rnot_lt_le.
  intros above.
  destruct (continuity (fun y => y < r) (open_lt r _ above)) as [ [ delta small ] near ].
  pose proof (Rmin_l delta x).
  pose proof (Rmin_r delta x).
  pose proof (Rmin_pos delta x small Hx).
  apply (Rle_not_lt _ _ (below (x - Rmin delta x / 2) ltac:(lra))), near.
  change (Rabs (x - Rmin delta x / 2 - x) < delta).
  apply Rabs_def1; lra.
Qed.
