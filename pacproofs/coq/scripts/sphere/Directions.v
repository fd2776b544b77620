(* The direction of a uniform point of the ball: its law is kept by reflections, and by dropping dimensions. *)
From PacProofs Require Export Cube.

Notation squared n v := (dot_ n v v).

Definition ball_volume (n : Z) (A : vector -> Prop) : R := Pr (cube n) (fun v => squared n v < 1 /\ A v).
Notation everything := (fun _ => True).

Lemma sphere_as_share n A : Pr (sphere n) A = ball_volume n A / ball_volume n everything.
Proof.
  unfold ball_volume.
  now rewrite (Pr_same _ (fun v => _ /\ True) (fun v => squared n v < 1)) by tauto.
Qed.

(* The ball holds a small box. *)
Lemma ball_positive n : 0 < ball_volume n everything.
Proof.
  set (side (k : Z) t := 0 < t <= powerRZ (/ 2) (Z.abs k)).
  assert (forall k, 0 < powerRZ (/ 2) (Z.abs k) <= 1) as short
    by (split; [ positive | apply power_at_most_one; lia || lra ]).
  apply Rlt_le_trans with (Pr (cube n) (fun z => forall k, (1 <= k <= n)%Z -> side k (z k))).
  - simpl.
    rewrite (Pr_box uniform side) by (unfold side; regular).
    apply product_positive.
    intros k _.
    specialize (short k).
    unfold side.
    rewrite uniform_interval; lra.
  - apply Pr_monotone; try (unfold side; regular).
    intros z inside.
    split; [ | exact I ].
    destruct (Z_le_dec 0 n) as [ Hn | ]; [ | unfold dot_; rewrite sum_empty by lia; lra ].
    enough (squared n z <= 1 - powerRZ (/ 2) (Z.abs n)) by (specialize (short n); lra).
    revert inside.
    unfold dot_.
    induct n Hn; intros inside; [ rewrite sum_empty by lia; simpl; lra | ].
    specialize (IH ltac:(auto with zarith)).
    specialize (inside (n + 1)%Z ltac:(lia)).
    specialize (short n).
    unfold side in inside.
    rewrite sum_last by lia.
    rewrite Z.abs_eq in * by lia.
    rewrite power_next in * by lia.
    nra.
Qed.

Global Instance sphere_probability n : is_probability (sphere n).
Proof.
  pose proof (ball_positive n).
  split.
  - exact borel_algebra.
  - intros A HA.
    rewrite sphere_as_share.
    apply Rdiv_le_0_compat; [ apply Pr_nonnegative; regular | assumption ].
  - rewrite sphere_as_share.
    by_field.
  - intros A events disjoint.
    rewrite sphere_as_share, (functional_extensionality _ _ (fun i => sphere_as_share n (A i))).
    apply is_series_Reals, is_series_scal_r, is_series_Reals.
    unfold ball_volume.
    rewrite (Pr_same _ _ (fun v => exists i, squared n v < 1 /\ A i v)) by firstorder.
    apply (Pr_sum (fun i v => squared n v < 1 /\ A i v)); [ intros i; specialize (events i); regular | firstorder ].
Qed.

Theorem sphere_is_sound : Claim.sphere_is_sound.
Proof. split; [ exact uniform_is_uniform | exact sphere_probability ]. Qed.

(* A set that only the direction of the first n entries decides. *)
Definition cone (n : Z) (A : vector -> Prop) : Prop :=
  forall u x a, 0 < a -> (forall i, (1 <= i <= n)%Z -> x i = a * u i) -> A x <-> A u.

Lemma cone_everything n : cone n everything.
Proof. easy. Qed.

Lemma cone_more d n A : (d <= n)%Z -> cone d A -> cone n A.
Proof.
  intros H HA u x a Ha same.
  apply (HA u x a); auto with zarith.
Qed.

Lemma ball_within n r z : 0 <= r -> squared n z < r * r -> within n r z.
Proof.
  intros Hr small i Hi.
  pose proof (entry_within_length n z i Hi).
  apply Rabs_le.
  nra.
Qed.

Lemma smaller_ball n s A : (1 <= n)%Z -> s <= 1 -> borel A -> cone n A ->
  Pr (cube n) (fun v => squared n v < s /\ A v) = powerRZ (sqrt s) n * ball_volume n A.
Proof.
  intros Hn Hs HA conical.
  destruct (Rle_dec s 0).
  { rewrite sqrt_neg_0, power_nat, pow_i, Rmult_0_l by (lia || lra).
    apply Pr_none; [ exact _ | ].
    intros v.
    pose proof (dot_nonnegative n v).
    lra. }
  assert (0 < sqrt s) by positive.
  pose proof (sqrt_sqrt s ltac:(lra)) as square.
  set (r := sqrt s) in *.
  assert (r * / r = 1) as inverse by by_field.
  assert (0 < / r) by positive.
  unfold ball_volume.
  rewrite (stretching n (/ r) (fun v => squared n v < 1 /\ A v)), Rabs_right; try lia; try regular; try lra.
  - rewrite <- Rmult_assoc, <- power_mult, inverse, powerRZ_R1, Rmult_1_l by lia.
    apply Pr_same.
    intros v.
    rewrite (square_scale n (/ r) v (stretch _ _ _)), (conical v (stretch n (/ r) v) (/ r)) by auto using stretch_entry.
    replace (/ r * / r * squared n v) with (squared n v / s) by (rewrite <- square; by_field).
    now rewrite Rlt_div_l, Rmult_1_l by lra.
  - rewrite Rabs_right by lra.
    nra.
  - intros z [ inside _ ].
    apply ball_within; lra.
Qed.

Lemma origin_is_null n : (1 <= n)%Z -> Pr (sphere n) (fun v => squared n v = 0) = 0.
Proof.
  intros Hn.
  pose proof (ball_positive n).
  apply Rle_antisym; [ | apply Pr_nonnegative; regular ].
  apply (le_by_fractions _ _ 1 Rlt_0_1).
  intros k Hk.
  assert (1 <= IZR k) by (apply lt_IZR in Hk; apply IZR_le; lia).
  assert (0 < 1 / IZR k <= 1) as small by (split; [ positive | apply Rle_div_l; lra ]).
  generalize dependent (1 / IZR k).
  intros r Hr.
  rewrite sphere_as_share.
  apply Rle_div_l; [ assumption | ].
  apply Rle_trans with (Pr (cube n) (fun v => squared n v < r * r /\ True));
    [ apply Pr_monotone; try regular; intros v; nra | ].
  rewrite (smaller_ball n (r * r) everything), sqrt_square; auto using cone_everything; try regular; try nra.
  apply Rmult_le_compat_r; [ lra | ].
  replace n with (n - 1 + 1)%Z by lia.
  rewrite power_next by lia.
  pose proof (power_at_most_one r (n - 1) ltac:(lia) ltac:(lra)).
  nra.
Qed.

Lemma same_off_origin n A B : (1 <= n)%Z -> borel A -> borel B -> (forall v, 0 < squared n v -> A v <-> B v) ->
  Pr (sphere n) A = Pr (sphere n) B.
Proof.
  intros Hn HA HB same.
  apply (Pr_almost_same _ (fun v => squared n v = 0)); auto using origin_is_null; try regular.
  intros v nonzero.
  apply same.
  pose proof (dot_nonnegative n v).
  lra.
Qed.

Lemma point_measurable n i : measurable borel (fun v => point n v i).
Proof.
  unfold point.
  measure.
Qed.
#[export] Hint Resolve point_measurable : measure.

Lemma point_entry n v i : 0 < squared n v -> point n v i = indicator (1 <= i <= n)%Z * (/ sqrt (squared n v) * v i).
Proof.
  intros H.
  unfold point.
  change (squared_length n v) with (squared n v).
  rewrite (indicator_false (i = 1%Z /\ _)); lra.
Qed.

Lemma point_inside n v i : 0 < squared n v -> (1 <= i <= n)%Z -> point n v i = / sqrt (squared n v) * v i.
Proof.
  intros H Hi.
  rewrite point_entry, indicator_true by assumption.
  ring.
Qed.

Lemma point_at_origin n v : squared n v = 0 -> point n v = axis 1.
Proof.
  intros H.
  extensionality i.
  unfold point, axis, Rdiv.
  change (squared_length n v) with (squared n v).
  rewrite H, sqrt_0, Rinv_0.
  indicators; tauto || ring.
Qed.

Lemma point_outside n v i : (1 <= n)%Z -> ~ (1 <= i <= n)%Z -> point n v i = 0.
Proof.
  intros Hn Hi.
  unfold point.
  indicators; lia || lra.
Qed.

Lemma point_unit n v : (1 <= n)%Z -> squared n (point n v) = 1.
Proof.
  intros Hn.
  destruct (dot_nonnegative n v) as [ H | H ].
  - rewrite (square_scale n _ v _ (fun i => point_inside n v i H)), <- Rinv_mult, sqrt_sqrt by lra.
    by_field.
  - rewrite point_at_origin, axes_orthonormal by (auto; lia).
    now apply indicator_true.
Qed.

Lemma point_of_unit n v : squared n v = 1 -> (forall i, ~ (1 <= i <= n)%Z -> v i = 0) -> point n v = v.
Proof.
  intros unit outside.
  extensionality i.
  rewrite point_entry, unit, sqrt_1 by lra.
  indicators; [ | rewrite outside by assumption ]; lra.
Qed.

Lemma cone_of_points n (B : vector -> Prop) : cone n (fun v => B (point n v)).
Proof.
  intros u x a Ha same.
  replace (point n x) with (point n u); [ reflexivity | ].
  pose proof (square_scale n a u x same) as size.
  destruct (dot_nonnegative n u) as [ H | H ]; [ | rewrite !point_at_origin; nra || reflexivity ].
  extensionality i.
  rewrite !point_entry, size, sqrt_mult, sqrt_square by (rewrite ?size; positive || nonnegative).
  indicators; [ rewrite same by assumption; by_field | ring ].
Qed.

Lemma cone_at_points n A : (1 <= n)%Z -> borel A -> cone n A -> Pr (sphere n) (fun v => A (point n v))
  = Pr (sphere n) A.
Proof.
  intros Hn HA conical.
  apply same_off_origin; try regular.
  intros v H.
  apply (conical v _ (/ sqrt (squared n v))); [ positive | intros; now apply point_inside ].
Qed.

(* A map of the ball that keeps lengths, directions and the volumes of cones keeps the law of the direction. *)
Lemma direction_law n (T : vector -> vector) B : (1 <= n)%Z -> borel B -> measurable_map borel borel T ->
  (forall v, 0 < squared n v -> T (point n v) = point n (T v)) ->
  (forall A, borel A -> cone n A -> ball_volume n (fun v => A (T v)) = ball_volume n A) ->
  Pr (sphere n) (fun v => B (T (point n v))) = Pr (sphere n) (fun v => B (point n v)).
Proof.
  intros Hn HB map commutes volumes.
  assert (borel (fun v => B (point n v))) as HA by regular.
  rewrite (same_off_origin n _ (fun v => B (point n (T v)))); auto.
  - rewrite !sphere_as_share.
    f_equal.
    apply (volumes _ HA), cone_of_points.
  - apply (event_composed _ _ (fun v => point n v) _ (map B HB)).
    regular.
  - exact (map _ HA).
  - intros v H.
    now rewrite commutes.
Qed.

Lemma reflect_scale n u z x a i : (forall j, (1 <= j <= n)%Z -> x j = a * z j) -> (1 <= i <= n)%Z ->
  reflect n u x i = a * reflect n u z i.
Proof.
  intros same Hi.
  unfold reflect.
  rewrite (dot_scale n a z x), same by assumption.
  lra.
Qed.

Lemma reflection_law n u B : (1 <= n)%Z -> borel B ->
  Pr (sphere n) (fun v => B (reflect n u (point n v))) = Pr (sphere n) (fun v => B (point n v)).
Proof.
  intros Hn HB.
  destruct (keeps_reflect n u) as [ map _ (r & Hr & same) ].
  apply direction_law; auto.
  - intros v H.
    extensionality i.
    rewrite (point_entry n (reflect n u v)); rewrite reflect_isometry; [ | assumption ].
    indicators.
    + rewrite (reflect_scale n u v _ _ i (fun j => point_inside n v j H)) by assumption.
      ring.
    + unfold reflect.
      rewrite point_outside, indicator_false by assumption.
      ring.
  - intros A HA conical.
    pose proof (Rmin_l r 1).
    pose proof (Rmin_r r 1).
    assert (0 < Rmin r 1) by (apply Rmin_pos; lra).
    set (s := Rmin r 1) in *.
    apply Rmult_eq_reg_l with (powerRZ (sqrt (s * s)) n); [ | nonzero ].
    rewrite <- !smaller_ball; auto; try nra.
    + rewrite <- (same (fun v => squared n v < s * s /\ A v)); [ | regular | ].
      * apply Pr_same.
        intros v.
        now rewrite reflect_isometry.
      * intros z [ small%ball_within _ ]; [ eauto using within_more | lra ].
    + intros z x a Ha scaled.
      apply (conical _ _ a Ha).
      intros.
      now apply reflect_scale.
Qed.

Lemma negation_law n B : (1 <= n)%Z -> borel B ->
  Pr (sphere n) (fun v => B (stretch n (-1) (point n v))) = Pr (sphere n) (fun v => B (point n v)).
Proof.
  intros Hn HB.
  assert (forall v, squared n (stretch n (-1) v) = squared n v) as size.
  { intros v.
    rewrite (square_scale n (-1) v) by apply stretch_entry.
    ring. }
  assert (Rabs (-1) = 1) as one by (rewrite Rabs_left; lra).
  apply direction_law; auto.
  - apply map_borel; measure.
  - intros v H.
    extensionality i.
    unfold stretch at 1.
    rewrite !point_entry; rewrite ?size; auto.
    unfold stretch.
    ring.
  - intros A HA _.
    unfold ball_volume.
    rewrite (stretching n (-1) (fun v => squared n v < 1 /\ A v)); try lia; try lra; try regular.
    + rewrite one, powerRZ_R1, Rmult_1_l.
      apply Pr_same.
      intros v.
      now rewrite size.
    + intros z [ inside _ ].
      apply ball_within; lra.
Qed.

Lemma turn_law n us : (1 <= n)%Z -> forall B, borel B ->
  Pr (sphere n) (fun v => B (turn n us (point n v))) = Pr (sphere n) (fun v => B (point n v)).
Proof.
  intros Hn.
  induction us as [ | u us IH ]; intros B HB; [ reflexivity | ].
  rewrite <- (reflection_law n u B) by assumption.
  apply (IH (fun z => B (reflect n u z))).
  regular.
Qed.

Lemma squared_update n z t : (0 <= n)%Z -> squared (n + 1) (update z (n + 1) t) = squared n z + t * t.
Proof.
  intros Hn.
  unfold dot_.
  rewrite sum_last, update_here by lia.
  f_equal.
  apply sum_same.
  intros.
  now rewrite update_elsewhere by lia.
Qed.

Lemma slice_range n t : (0 <= n)%Z -> 0 <= powerRZ (sqrt (1 - t * t)) n <= 1.
Proof.
  intros Hn.
  pose proof (sqrt_pos (1 - t * t)).
  split; [ now apply power_nonnegative | ].
  apply power_at_most_one; routine.
  rewrite <- sqrt_1 at 2.
  apply sqrt_le_1_alt.
  nra.
Qed.

(* Each slice of the ball is a smaller ball. *)
Lemma ball_by_slices n A : (1 <= n)%Z -> borel A -> cone n A ->
  ball_volume (n + 1) A = ball_volume n A * E uniform (fun t => powerRZ (sqrt (1 - t * t)) n).
Proof.
  intros Hn HA conical.
  rewrite <- E_scale; [ | exact _ | apply Pr_nonnegative; regular | split; [ regular | ] ].
  - unfold ball_volume at 1.
    rewrite cube_by_slices by lia.
    apply E_same.
    intros t.
    rewrite Rmult_comm, <- smaller_ball by (auto; nra).
    apply Pr_same.
    intros z.
    rewrite squared_update, (conical z (update z (n + 1) t) 1)
      by (intros; rewrite ?update_elsewhere by lia; lia || lra).
    intuition lra.
  - exists 1.
    intros t.
    apply slice_range.
    lia.
Qed.

Lemma fewer_dimensions d n A : (1 <= d)%Z -> (d <= n)%Z -> borel A -> cone d A -> Pr (sphere n) A = Pr (sphere d) A.
Proof.
  intros Hd Hn HA conical.
  induct n Hn; [ reflexivity | ].
  rewrite <- IH, !sphere_as_share.
  pose proof (ball_positive n).
  pose proof (ball_positive (n + 1)) as whole.
  revert whole.
  rewrite !ball_by_slices by (eauto using cone_more, cone_everything; lia || regular).
  intros whole.
  field.
  nra.
Qed.
