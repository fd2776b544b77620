(* The facts about the uniform measure on the sphere that the kernel takes as given. *)
From PacProofs Require Export Slices.

#[export] Hint Unfold mirror_ coordinates_ distance2_ : measure.

Theorem fact_sphere : Claim.fact_sphere.
Proof.
  intros n v.
  apply point_unit.
Qed.

Theorem fact_measurable_points : Claim.fact_measurable_points.
Proof. exact point_measurable. Qed.

Lemma mirror_as_reflection n w u : squared n w = 1 -> mirror_ n w u = stretch n (-1) (reflect n w u).
Proof.
  intros unit.
  extensionality i.
  unfold mirror_, stretch, reflect.
  rewrite unit.
  indicators; lia || lra.
Qed.

Theorem fact_reflection_invariance : Claim.fact_reflection_invariance.
Proof.
  intros H w n Hn unit range measured.
  set (G v := H (point n v)).
  change (measurable borel G) in measured.
  assert (forall v, H (point n v) = G (point n v)) as plain.
  { intros v.
    unfold G.
    rewrite (point_of_unit n (point n v)); auto using point_unit, point_outside. }
  assert (forall v, H (mirror_ n w (point n v)) = G (stretch n (-1) (reflect n w (point n v)))) as mirrored.
  { intros v.
    rewrite <- mirror_as_reflection by assumption.
    unfold G.
    rewrite (point_of_unit n (mirror_ _ _ _)); [ reflexivity | | ].
    - rewrite mirror_isometry; auto using point_unit.
    - intros i Hi.
      unfold mirror_.
      rewrite point_outside by assumption.
      indicators; lia || ring. }
  rewrite (functional_extensionality _ _ mirrored), (E_same _ G _ plain).
  assert (forall v, 0 <= G v <= 1) by (intros; apply range).
  clear plain mirrored.
  clearbody G.
  split; [ regular | ].
  apply (E_same_law (sphere n) (sphere n)); auto; try regular.
  intros c.
  rewrite (reflection_law n w (fun u => c <= G (stretch n (-1) u))) by regular.
  apply (negation_law n (fun u => c <= G u)); regular.
Qed.

Section Projection.
Variables (d : Z) (H : vector -> R).
Hypothesis direction : forall u x a, 0 < a -> (forall i, (1 <= i)%Z -> (i <= d)%Z -> x i = a * u i) -> H x = H u.

Lemma measurable_by_direction : measurable borel (fun v => H (point d v)) -> measurable borel H.
Proof.
  intros measured.
  set (G v := H (point d v)) in measured.
  set (origin := H (fun _ => 0)).
  apply (measurable_same _ (fun v => indicator (squared d v = 0) * origin + indicator (0 < squared d v) * G v)).
  { clearbody G.
    regular. }
  intros v.
  pose proof (dot_nonnegative d v).
  indicators; try lra.
  - unfold origin.
    rewrite (direction (fun _ => 0) v 1); try lra.
    intros.
    rewrite (zero_length d v); auto; ring.
  - unfold G.
    rewrite (direction v (point d v) (/ sqrt (squared d v))); [ ring | positive | auto using point_inside ].
Qed.

Lemma cone_of_levels c : cone d (fun v => c <= H v).
Proof.
  intros u x a Ha same.
  rewrite (direction u x a); [ reflexivity | auto .. ].
Qed.
End Projection.

Lemma turn_measurable n us : measurable_map borel borel (turn n us).
Proof.
  induction us as [ | u us IH ]; [ apply map_identity | ].
  intros A HA.
  apply (IH (fun z => A (reflect n u z))).
  regular.
Qed.

Theorem fact_projection : Claim.fact_projection.
Proof.
  intros H B n d Hd Hn frame range measured direction.
  apply (measurable_by_direction d H direction) in measured.
  destruct (frame_to_axes n B d ltac:(lia) Hn frame) as [ us turned ].
  apply (E_same_law (sphere n) (sphere d)); auto; try regular.
  intros c.
  pose proof (cone_of_levels d H direction c) as conical.
  assert (borel (fun v => c <= H v)) as level by regular.
  rewrite (cone_at_points d _ Hd level conical), <- (fewer_dimensions d n _ Hd Hn level conical).
  rewrite <- (cone_at_points n _ ltac:(lia) level (cone_more d n _ Hn conical)), <- (turn_law n us ltac:(lia) _ level).
  apply Pr_same.
  intros v.
  apply (conical _ _ 1); [ lra | ].
  intros i Hi.
  rewrite <- turned by assumption.
  unfold coordinates_.
  ring.
Qed.

(* The chance of the cap about any unit vector. *)
Definition above (n : Z) (c : R) : R := Pr (sphere n) (fun v => c < point n v 1).

Lemma any_pole n w c : (1 <= n)%Z -> squared n w = 1 -> Pr (sphere n) (fun v => c < dot_ n w (point n v)) = above n c.
Proof.
  intros Hn unit.
  destruct (frame_to_axes n (fun _ => w) 1) as [ us turned ]; try lia.
  { red.
    intros.
    now rewrite indicator_true by lia. }
  unfold above.
  rewrite <- (turn_law n us Hn (fun u => c < u 1%Z)) by regular.
  apply Pr_same.
  intros v.
  now rewrite (turned 1%Z) by lia.
Qed.

Lemma opposite_pole n c : (1 <= n)%Z -> above n c = 1 - Pr (sphere n) (fun v => - c <= point n v 1).
Proof.
  intros Hn.
  rewrite <- (Pr_not (sphere n)) by regular.
  unfold above.
  rewrite <- (negation_law n (fun u => c < u 1%Z)) by regular.
  apply Pr_same.
  intros v.
  rewrite stretch_entry by lia.
  lra.
Qed.

Lemma half_of_a_line c : -1 <= c < 1 -> above 1 c = 1 / 2.
Proof.
  intros Hc.
  pose proof (opposite_pole 1 c ltac:(lia)) as other.
  rewrite (Pr_same _ _ (fun v => c < point 1 v 1)) in other; [ fold (above 1 c) in other; lra | ].
  intros v.
  pose proof (point_unit 1 v ltac:(lia)) as unit.
  unfold dot_ in unit.
  rewrite sum_single in unit.
  assert (point 1 v 1 = 1 \/ point 1 v 1 = -1) by nra.
  lra.
Qed.

Lemma acute_cap p phi : (0 <= p)%Z -> 0 <= phi <= PI / 2 -> above (p + 1 + 1) (cos phi) * arc_ p PI = arc_ p phi.
Proof.
  intros Hp H.
  rewrite <- (sector_share p phi Hp H).
  f_equal.
  set (n := (p + 1 + 1)%Z).
  assert (1 <= n)%Z as Hn by lia.
  destruct (first_quadrant phi phi) as [ _ [ cosine _ ] ]; try lra.
  rewrite <- (any_pole n (axis n)); [ | assumption | rewrite axes_orthonormal by lia; now apply indicator_true ].
  apply same_off_origin; try regular.
  intros v long.
  rewrite dot_axis, point_inside by (assumption || lia).
  unfold sector.
  assert (0 < sqrt (squared n v)) by positive.
  rewrite <- (sqrt_sqrt (squared n v)) at 2 by lra.
  rewrite (Rmult_comm (/ _)).
  fold (v n / sqrt (squared n v)).
  rewrite <- Rlt_div_r by assumption.
  assert (0 <= cos phi * sqrt (squared n v)) by nonnegative.
  split; intros; conjuncts; nra.
Qed.

(* The rim of a cap has probability 0, since a slightly larger cap holds it. *)
Lemma closed_cap p phi : (0 <= p)%Z -> 0 <= phi < PI / 2 ->
  Pr (sphere (p + 1 + 1)) (fun v => cos phi <= point (p + 1 + 1) v 1) * arc_ p PI = arc_ p phi.
Proof.
  intros Hp H.
  pose proof PI_RGT_0.
  pose proof (arc_positive p PI Hp ltac:(lra)).
  apply Rle_antisym.
  - apply le_epsilon.
    intros epsilon small.
    set (psi := Rmin (phi + epsilon) (PI / 2)).
    assert (phi < psi /\ psi <= phi + epsilon /\ psi <= PI / 2) by (unfold psi; apply Rmin_case_strong; lra).
    pose proof (arc_step p phi psi Hp ltac:(lra) ltac:(lra) ltac:(lra)).
    apply Rle_trans with (arc_ p psi); [ | lra ].
    rewrite <- (acute_cap p psi) by (assumption || lra).
    apply Rmult_le_compat_r; [ lra | ].
    apply (Pr_monotone (sphere _)); try regular.
    intros v.
    assert (cos psi < cos phi) by (apply cos_decreasing_1; lra).
    lra.
  - rewrite <- (acute_cap p phi) by (assumption || lra).
    apply Rmult_le_compat_r; [ lra | ].
    apply (Pr_monotone (sphere _)); try regular.
    intros v.
    lra.
Qed.

Lemma any_cap n phi : (2 <= n)%Z -> 0 <= phi <= PI -> above n (cos phi) * arc_ (n - 2) PI = arc_ (n - 2) phi.
Proof.
  intros Hn H.
  replace n with (n - 2 + 1 + 1)%Z at 1 by lia.
  destruct (Rle_dec phi (PI / 2)); [ apply acute_cap; lia || lra | ].
  rewrite opposite_pole, <- Rtrigo_facts.cos_pi_minus, Rmult_minus_distr_r, closed_cap, arc_reflected by (lia || lra).
  ring.
Qed.

Lemma chance_of_cap n w c : (1 <= n)%Z -> squared n w = 1 ->
  E (sphere n) (fun v => indicator (c < dot_ n w (point n v))) = above n c.
Proof.
  intros Hn unit.
  rewrite (E_indicator (sphere n)) by regular.
  now apply any_pole.
Qed.

Theorem fact_spherical_coordinates : Claim.fact_spherical_coordinates.
Proof.
  intros w n phi Hn unit low high.
  rewrite chance_of_cap by assumption.
  split.
  - intros ->.
    apply half_of_a_line.
    split; [ apply COS_bound | ].
    rewrite <- cos_0.
    apply cos_decreasing_1; lra.
  - intros plane.
    split; [ | apply any_cap; lia || lra ].
    conjuncts; apply (arc_exists (n - 2)); lia.
Qed.
