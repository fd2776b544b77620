(* The bound with the exact cap in l^2, as a limit of the bounds in finite dimension. *)
From PacProofs Require Import Averages Statements Arcs Vectors SquareSummable Truncation MarginBound.

Theorem beyond_truncated_bound : Claim.beyond_truncated_bound.
Proof.
  intros Omega X Y mu m N delta signs summable HY HX Hm HN low high.
  assert (0 <= N)%Z as HN' by lia.
  set (rest omega := sqrt (tail_ N (X omega) (X omega))).
  set (short omega := cut_ N (X omega) (Y omega * rest omega)).
  assert (measurable (event mu) rest) as rest_measurable.
  { apply (measurable_sqrt (event mu)), (measurable_minus (event mu)); [ | unfold dot_; measure ].
    apply (measurable_series _ (fun i omega => X omega i * X omega i)); [ measure | exact summable ]. }
  assert (forall i, (1 <= i)%Z -> (i <= N + 1)%Z -> measurable (event mu) (fun omega => short omega i)) as measured.
  { unfold short, cut_.
    clear short.
    clearbody rest.
    measure. }
  pose proof (beyond_margin_bound Omega short Y mu (N + 1)%Z m delta signs HY measured ltac:(lia) Hm low high)
    as finite.
  rewrite Z.min_r in finite by lia.
  apply (likely_because (iid mu m) _ _ _ finite).
  clear finite.
  intros z bound w Gamma gamma unit margin wide narrow [ defined survives ].
  set (s := sqrt (tail_ N w w)) in *.
  pose proof (fun omega => beyond_truncation w (X omega) N (Y omega) s (rest omega) Gamma unit (summable _) HN'
    (signs _) (conj defined eq_refl) (conj (conj (summable _) (tail_nonnegative N _ (summable _) HN')) eq_refl))
    as shortened.
  destruct (bound (cut_ N w (- s)) gamma (proj1 (shortened (z 1%Z))) wide narrow) as [ conditions risk ].
  - intros k first last.
    destruct (shortened (z k)) as (_ & _ & kept).
    destruct (kept (margin k first last)) as [ long smaller ].
    split; [ exact long | exact (Rle_trans _ _ _ survives smaller) ].
  - split; [ assumption | ].
    eapply Rle_trans; [ | exact risk ].
    apply (chance_monotone mu).
    intros omega [ _ errs ].
    destruct (shortened omega) as (_ & [ _ lower ] & _).
    exact (Rle_trans _ _ _ lower errs).
Qed.

Theorem beyond_margin_bound_infinite : Claim.beyond_margin_bound_infinite.
Proof.
  intros Omega X Y mu m delta signs summable HY HX Hm low high.
  pose proof (IZR_le _ _ Hm).
  assert (forall j, (1 <= j)%Z -> (m <= m + j)%Z) as beyond by lia.
  apply (likely_because (iid mu m) _ _ _
    (fatou (iid mu m) _ _ (fun j Hj => beyond_truncated_bound Omega X Y mu m (m + j)%Z delta signs summable HY HX Hm
    (beyond j Hj) low high))).
  intros z often w Gamma unit wide narrow margin.
  pose proof (cap_positive (m + 1) Gamma ltac:(lia) (conj wide narrow)).
  split; [ routine; try positive; now apply cap_exists | ].
  set (bound mass := 2 * (1 / IZR m * (ln (1 / mass) + ln (IZR m ^ 2 / delta) + 1))).
  apply (bound_from_the_left (fun t => bound (cap_ (m + 1) t))); [ assumption | | ].
  - apply (continuous_comp (cap_ (m + 1)) bound); [ apply cap_continuous; lia || lra | ].
    generalize dependent (cap_ (m + 1) Gamma).
    intros mass positive_mass.
    apply (ex_derive_continuous bound).
    unfold bound.
    auto_derive.
    routine; positive.
  - intros gamma smaller.
    set (room := (Gamma - gamma) / 2).
    assert (0 < room) by (unfold room; lra).
    destruct (tail_vanishes w (proj1 unit) (room * room)) as [ n small ]; [ positive | ].
    destruct (often (Z.max n 1)) as (j & late & good); [ lia | ].
    specialize (small (m + j)%Z ltac:(lia)).
    apply Rabs_def2 in small.
    assert (sqrt (tail_ (m + j) w w) <= room) by (rewrite <- (sqrt_square room) by lra; apply sqrt_le_1_alt; lra).
    apply (good w Gamma gamma unit margin); try lra.
    split; [ | unfold room in *; lra ].
    split; [ apply unit | apply tail_nonnegative; [ apply unit | lia ] ].
Qed.
