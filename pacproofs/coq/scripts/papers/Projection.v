(* Footnote 7: the classifiers whose projection on the span of w and the sample lies in the cone about w. *)
From PacProofs Require Export Caps.

(* Theorem 8, for a classifier of any length. *)
Lemma cone_is_right n w u x y Gamma : squared n w = 1 -> y ^ 2 = 1 -> 0 < Gamma -> in_cone_ n w Gamma u ->
  0 < squared n x -> Gamma * sqrt (squared n x) <= y * dot_ n w x -> 0 < y * dot_ n u x.
Proof.
  intros unit label wide [ along near ] long margin.
  assert ((dot_ n u x - dot_ n w x * dot_ n w u) ^ 2 <= (squared n u - dot_ n w u ^ 2) * (squared n x - dot_ n w x ^ 2))
    as parts.
  { apply discriminant.
    intros b c.
    pose proof (gram n w u x (- b * dot_ n w u - c * dot_ n w x) b c) as H.
    rewrite unit in H.
    lra. }
  assert (0 < Gamma * sqrt (squared n x)) as positive_margin by positive.
  assert (Gamma ^ 2 * squared n x <= (y * dot_ n w x) ^ 2) as score.
  { rewrite <- (pow2_sqrt (squared n x)), <- Rpow_mult_distr by lra.
    apply pow_incr.
    lra. }
  apply (Rmult_le_compat_l (squared n u)) in score; [ | apply dot_nonnegative ].
  apply (Rmult_lt_compat_l _ _ _ long) in near.
  apply Rnot_le_lt.
  intros wrong.
  assert (0 <= - (y * dot_ n u x) * (y * dot_ n w x * dot_ n w u)) as cross by nonnegative.
  pose proof (pow2_ge_0 (dot_ n u x)).
  assert (y = 1 \/ y = -1) as [ -> | -> ] by (clear - label; nra); lra.
Qed.

Lemma cone_by_direction d w Gamma u x a : 0 < a -> (forall i, (1 <= i <= d)%Z -> x i = a * u i) ->
  in_cone_ d w Gamma x <-> in_cone_ d w Gamma u.
Proof.
  intros Ha same.
  unfold in_cone_.
  rewrite (square_scale d a u x same), !(dot_comm d w), (dot_scale d a u x w same).
  assert (0 < a * a) by positive.
  split; intros [ along near ]; (split; [ clear near | clear along ]); nra.
Qed.

Section Shadow.
Variables (n d : Z) (B : Z -> vector) (w : vector) (Gamma : R).
Hypotheses (unit : squared n w = 1) (spans_w : spans_ n d B w).
Notation shadow := (coordinates_ n B).

Lemma cone_of_mirror u : in_cone_ d (shadow w) Gamma (shadow (mirror_ n w u)) <-> in_cone_ d (shadow w) Gamma
  (shadow u).
Proof.
  assert (forall x, dot_ d (shadow (mirror_ n w u)) x = 2 * dot_ n u w * dot_ d (shadow w) x + -1 * dot_ d (shadow u) x)
    as linear.
  { intros x.
    apply dot_linear.
    intros i _.
    unfold coordinates_.
    rewrite !(dot_comm n (B i)), dot_mirror.
    ring. }
  assert (dot_ d (shadow w) (shadow (mirror_ n w u)) = dot_ n w u) as along.
  { rewrite <- spans_w, dot_comm, dot_mirror, unit, (dot_comm n u).
    ring. }
  unfold in_cone_.
  rewrite linear, along, (dot_comm d (shadow u)), linear, <- !spans_w, (dot_comm n u).
  lra.
Qed.
End Shadow.

Theorem hg_footnote7 : Claim.hg_footnote7.
Proof.
  intros w X y n m Gamma Hn Hm labels unit low high margin.
  destruct (fact_basis w X n m) as (B & frame & spans_w & spans_sample); try lia.
  set (d := Z.min n (m + 1)) in *.
  assert (1 <= d <= n)%Z as [ Hd fewer ] by lia.
  clearbody d.
  assert (squared d (coordinates_ n B w) = 1) as centre by now rewrite <- spans_w.
  set (inside u := indicator (in_cone_ d (coordinates_ n B w) Gamma u)).
  exists (fun u => inside (coordinates_ n B u)).
  unfold symmetric_.
  conjuncts.
  - intros u.
    apply indicator_range.
  - intros v.
    unfold inside.
    pose proof (cone_of_mirror n d B w Gamma unit spans_w (point n v)).
    rewrite spans_w.
    unfold in_cone_ in *.
    indicators; tauto.
  - unfold inside.
    regular.
  - intros v.
    unfold inside.
    indicators; [ right | now left ].
    intros k first last.
    destruct (margin k first last) as [ [ _ long ] wide ].
    specialize (spans_sample k first last).
    assert (0 < norm_ n (X k)) as size by (pose proof (sqrt_pos (squared n (X k))); unfold norm_ in *; lra).
    rewrite dot_comm, spans_sample, dot_comm.
    apply (cone_is_right d (coordinates_ n B w) _ _ _ Gamma); auto; rewrite <- spans_sample.
    + apply sqrt_lt_0_alt.
      now rewrite sqrt_0.
    + rewrite <- spans_w.
      now apply Rle_div_r.
  - now apply cap_exists.
  - rewrite (fact_projection inside B n d); try assumption.
    + now apply hg_cone_mass.
    + intros u.
      apply indicator_range.
    + unfold inside.
      regular.
    + intros u x a Ha same.
      unfold inside.
      pose proof (cone_by_direction d (coordinates_ n B w) Gamma u x a Ha ltac:(intuition)).
      indicators; tauto.
Qed.
