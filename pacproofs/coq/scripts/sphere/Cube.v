(* A uniform point of the cube: its law is kept by shears, and scaled by stretching. *)
From PacProofs Require Export Independence Sphere Statements Vectors.

Lemma uniform_is_uniform : is_uniform uniform.
Proof. exact (Epsilon.epsilon_spec _ is_uniform Lebesgue.uniform_exists). Qed.

Global Instance uniform_probability : is_probability uniform.
Proof. apply uniform_is_uniform. Qed.

Lemma uniform_identity : measurable (event uniform) (fun t => t).
Proof. apply uniform_is_uniform. Qed.

Lemma uniform_interval a b : -1 <= a -> a <= b -> b <= 1 -> Pr uniform (fun t => a < t <= b) = (b - a) / 2.
Proof. apply uniform_is_uniform. Qed.

Global Instance borel_algebra : sigma_algebra borel.
Proof. apply generated_algebra. Qed.

Lemma borel_entry i : measurable borel (fun z => z i).
Proof.
  intros c S _ generators.
  apply generators.
  eauto.
Qed.

Lemma map_borel {T} S `{sigma_algebra T S} (f : T -> vector) :
  (forall i, measurable S (fun x => f x i)) -> measurable_map S borel f.
Proof.
  intros entries.
  apply map_generated; [ assumption | ].
  intros A (i & c & ->).
  apply entries.
Qed.

#[export] Hint Resolve uniform_identity : measure.
#[export] Hint Extern 1 (measurable _ (fun z => z ?i)) => exact (borel_entry i) : measure.
#[export] Hint Extern 2 (measurable_map ?S borel _) => apply (map_borel S); measure : measure.
#[export] Hint Unfold dot_ squared_length reflect update : measure.

Lemma borel_of_draws A : borel A -> of_draws uniform A.
Proof.
  apply (map_borel (of_draws uniform) (fun z => z)).
  intros i c.
  exact (map_entry uniform i _ (uniform_identity c)).
Qed.

Lemma borel_event n A : borel A -> event (iid uniform n) A.
Proof.
  intros HA%borel_of_draws.
  apply (event_composed _ A (fun z => z) _ HA).
  regular.
Qed.

Global Instance cube_probability n : is_probability (cube n).
Proof.
  split; simpl.
  - exact _.
  - intros A HA.
    now apply Pr_nonnegative, borel_event.
  - apply Pr_all.
  - intros A events.
    apply Pr_sum.
    intros.
    now apply borel_event.
Qed.

Lemma cube_by_slices n A :
  (0 <= n)%Z -> Pr (cube (n + 1)) A = E uniform (fun t => Pr (cube n) (fun z => A (update z (n + 1) t))).
Proof.
  intros H.
  exact (Pr_iid_next uniform n A H).
Qed.

Lemma cube_by_lines n k A : (1 <= k <= n)%Z -> of_draws uniform A ->
  Pr (cube n) A = E (iid uniform n) (fun z => E uniform (fun t => indicator (A (update z k t)))).
Proof.
  intros Hk HA.
  simpl.
  rewrite <- E_indicator, (redraw uniform n k); try exact _; try assumption.
  - apply (fubini uniform (iid uniform n) (fun t z => indicator (A (update z k t)))); [ regular | auto with range ].
  - apply (event_composed _ A (fun z => z) _ HA).
    regular.
Qed.

(* One entry changes by a factor, and by a shift that the other entries decide. *)
Lemma change_of_entry n k a (c : vector -> R) A : (1 <= k <= n)%Z -> a <> 0 -> borel A -> measurable borel c ->
  (forall z t, c (update z k t) = c z) -> (forall z, A z \/ A (update z k (a * z k + c z)) -> -1 <= z k <= 1) ->
  Pr (cube n) A = Rabs a * Pr (cube n) (fun z => A (update z k (a * z k + c z))).
Proof.
  intros Hk Ha HA Hc others inside.
  set (B z := A (update z k (a * z k + c z))).
  assert (borel B) as HB%borel_of_draws by (unfold B; regular).
  apply borel_of_draws in HA.
  rewrite !(cube_by_lines n k), <- E_scale by (apply Rabs_pos || regular).
  apply E_same.
  intros z.
  rewrite !E_indicator by regular.
  rewrite (Pr_same _ (fun t => B (update z k t)) (fun t => A (update z k (a * t + c z)))).
  2: { intros t.
       unfold B.
       now rewrite update_twice, update_here, others. }
  destruct uniform_is_uniform as (_ & _ & _ & affine).
  apply (affine (fun t => A (update z k t))); [ assumption | regular | ].
  intros t.
  specialize (inside (update z k t)).
  now rewrite update_twice, update_here, others in inside.
Qed.

Definition within (n : Z) (r : R) (z : vector) : Prop := forall i, (1 <= i <= n)%Z -> Rabs (z i) <= r.

Lemma within_more n r s z : within n r z -> r <= s -> within n s z.
Proof.
  intros H larger i Hi.
  specialize (H i Hi).
  lra.
Qed.

Definition stretch (j : Z) (r : R) (z : vector) : vector := fun i => (1 + indicator (1 <= i <= j)%Z * (r - 1)) * z i.
#[export] Hint Unfold stretch : measure.

Lemma stretch_entry j r z i : (1 <= i <= j)%Z -> stretch j r z i = r * z i.
Proof.
  intros H.
  unfold stretch.
  rewrite indicator_true by assumption.
  ring.
Qed.

Lemma stretching n r A : (0 <= n)%Z -> 1 <= Rabs r -> borel A -> (forall z, A z -> within n 1 z) ->
  Pr (cube n) A = powerRZ (Rabs r) n * Pr (cube n) (fun z => A (stretch n r z)).
Proof.
  intros Hn Hr HA inside.
  enough (forall j, (0 <= j)%Z -> (j <= n)%Z ->
    Pr (cube n) A = powerRZ (Rabs r) j * Pr (cube n) (fun z => A (stretch j r z))) by auto with zarith.
  intros j Hj.
  induct j Hj; intros below.
  - simpl powerRZ.
    rewrite Rmult_1_l.
    f_equal.
    extensionality z.
    f_equal.
    extensionality i.
    unfold stretch.
    indicators; lia || ring.
  - assert (forall z, stretch j r (update z (j + 1) (r * z (j + 1)%Z + 0)) = stretch (j + 1) r z) as next.
    { intros z.
      extensionality i.
      unfold stretch, update.
      destruct (Z.eqb_spec i (j + 1)) as [ -> | ]; indicators; lia || ring. }
    rewrite IH, power_next, Rmult_assoc by lia.
    f_equal.
    rewrite (change_of_entry n (j + 1) r (fun _ => 0)); try reflexivity; try lia; try regular.
    + f_equal.
      apply Pr_same.
      intros z.
      now rewrite next.
    + intros ->.
      rewrite Rabs_R0 in Hr.
      lra.
    + intros z.
      cbn beta.
      rewrite next, <- (Rabs_le_between _ 1).
      pose proof (Rabs_pos (z (j + 1)%Z)).
      intros [ small%inside | small%inside ]; specialize (small (j + 1)%Z ltac:(lia)).
      * unfold stretch in small.
        now rewrite indicator_false, Rmult_0_l, Rplus_0_r, Rmult_1_l in small by lia.
      * rewrite stretch_entry, Rabs_mult in small by lia.
        nra.
Qed.

(* T keeps the volume of every set that is so small that no step of T takes it out of the cube. *)
Record keeps_volume (n : Z) (T : vector -> vector) : Prop := { keeps_borel : measurable_map borel borel T; keeps_small :
  exists C, 0 < C /\ forall r z, 0 <= r -> within n r (T z) -> within n (C * r) z; keeps_Pr :
  exists r, 0 < r /\ forall A, borel A -> (forall z, A z -> within n r z) -> Pr (cube n) (fun z => A (T z))
  = Pr (cube n) A }.

Lemma keeps_same n T T' : keeps_volume n T -> (forall z i, T z i = T' z i) -> keeps_volume n T'.
Proof.
  intros H same.
  replace T' with T; [ assumption | ].
  extensionality z.
  extensionality i.
  apply same.
Qed.

Lemma keeps_identity n : keeps_volume n (fun z => z).
Proof. split; [ apply map_identity | exists 1 .. ]; routine; now rewrite ?Rmult_1_l. Qed.

Lemma keeps_composed n T T' : keeps_volume n T -> keeps_volume n T' -> keeps_volume n (fun z => T (T' z)).
Proof.
  intros [ map (C & HC & small) (r & Hr & same) ] [ map' (C' & HC' & small') (r' & Hr' & same') ].
  split.
  - intros A HA.
    exact (map' _ (map A HA)).
  - exists (C' * C).
    split; [ positive | ].
    intros s z Hs H.
    rewrite Rmult_assoc.
    apply small'; [ nonnegative | auto ].
  - assert (0 < r' / C) by positive.
    exists (Rmin r (r' / C)).
    split; [ now apply Rmin_pos | ].
    intros A HA inside.
    rewrite (same' (fun z => A (T z))); [ apply same | now apply map | ]; eauto using within_more, Rmin_l.
    intros z Hz.
    replace r' with (C * (r' / C)) by by_field.
    apply small; [ lra | eauto using within_more, Rmin_r ].
Qed.

Lemma dot_bounded n b r z : within n r z -> Rabs (dot_ n b z) <= sum_of (fun i => Rabs (b i)) 1 n * r.
Proof.
  unfold dot_, within.
  pattern n.
  apply (sum_induction 1); clear n; intros n H.
  - intros _.
    rewrite !sum_empty, Rabs_R0 by lia.
    lra.
  - intros IH small.
    rewrite !sum_last by lia.
    eapply Rle_trans; [ apply Rabs_triang | ].
    rewrite Rabs_mult.
    pose proof (small (n + 1)%Z ltac:(lia)).
    pose proof (Rabs_pos (b (n + 1)%Z)).
    specialize (IH ltac:(auto with zarith)).
    nra.
Qed.

Lemma keeps_shear n k a b : (1 <= k <= n)%Z -> Rabs a = 1 -> b k = 0 ->
  keeps_volume n (fun z => update z k (a * z k + dot_ n b z)).
Proof.
  intros Hk Ha Hb.
  set (size := sum_of (fun i => Rabs (b i)) 1 n).
  assert (0 <= size) by (apply sum_nonnegative; intros; apply Rabs_pos).
  assert (forall z t, dot_ n b (update z k t) = dot_ n b z) as others.
  { intros z t.
    apply sum_same.
    intros i _.
    unfold update.
    destruct (Z.eqb_spec i k) as [ -> | ]; [ rewrite Hb | ]; ring. }
  assert (forall r z, 0 <= r -> within n r (update z k (a * z k + dot_ n b z)) -> within n ((1 + size) * r) z) as small.
  { intros r z Hr inside i Hi.
    pose proof (dot_bounded n b r _ inside) as shift.
    rewrite others in shift.
    fold size in shift.
    specialize (inside i Hi).
    unfold update in inside.
    revert inside.
    destruct (Z.eqb_spec i k) as [ -> | ]; intros inside; [ | nra ].
    pose proof (Rabs_triang_inv (a * z k) (- dot_ n b z)) as triangle.
    unfold Rminus in triangle at 2.
    rewrite Ropp_involutive, Rabs_Ropp, Rabs_mult, Ha in triangle.
    lra. }
  split; [ apply map_borel; measure | exists (1 + size); split; [ lra | exact small ] | ].
  exists (/ (1 + size)).
  split; [ positive | ].
  intros A HA inside.
  assert (0 < / (1 + size)) by positive.
  rewrite (change_of_entry n k a (dot_ n b) A), Ha; auto; try lra.
  - intros ->.
    rewrite Rabs_R0 in Ha.
    lra.
  - change (measurable borel (fun z => dot_ n b z)).
    measure.
  - intros z.
    rewrite <- (Rabs_le_between _ 1), <- (Rinv_r (1 + size)) by lra.
    intros [ near%inside | near%inside ]; [ specialize (near k Hk); nra | apply small; auto; lra ].
Qed.

(* Adds multiples of entry k to the other entries. *)
Definition spread (j k : Z) (c z : vector) : vector := fun i => z i + indicator (1 <= i <= j)%Z * c i * z k.

Lemma keeps_spread n k c : (1 <= k <= n)%Z -> c k = 0 -> keeps_volume n (spread n k c).
Proof.
  intros Hk Hc.
  enough (forall j, (0 <= j)%Z -> (j <= n)%Z -> keeps_volume n (spread j k c)) by auto with zarith.
  intros j Hj.
  induct j Hj; intros below.
  - apply (keeps_same _ _ _ (keeps_identity n)).
    intros.
    unfold spread.
    indicators; lia || ring.
  - eapply keeps_same.
    + apply (keeps_composed n _ _
        (keeps_shear n (j + 1) 1 (fun i => c (j + 1)%Z * axis k i) ltac:(lia) Rabs_R1 ltac:( unfold axis; indicators;
        [ replace (j + 1)%Z with k; rewrite Hc | ]; ring)) (IH ltac:(lia))).
    + intros z i.
      cbn beta.
      rewrite (dot_scale n (c (j + 1)%Z) (axis k)), dot_axis by auto.
      unfold update, spread.
      rewrite Hc.
      destruct (Z.eqb_spec i (j + 1)) as [ -> | ]; indicators; lia || ring.
Qed.

(* A reflection is a shear, a map of one entry with slope -1, and the inverse shear. *)
Lemma keeps_reflect n u : keeps_volume n (reflect n u).
Proof.
  destruct (classic (exists k, (1 <= k <= n)%Z /\ u k <> 0)) as [ (k & Hk & pivot) | zero ].
  2: { apply (keeps_same _ _ _ (keeps_identity n)).
       intros z i.
       symmetry.
       apply reflect_orthogonal, sum_zero.
       intros j Hj.
       destruct (Req_dec (u j) 0) as [ -> | ]; [ ring | destruct zero; eauto ]. }
  assert (0 < dot_ n u u) by (pose proof (entry_within_length n u k Hk); nra).
  set (c i := / u k * u i + -1 * axis k i).
  assert (c k = 0) as Hc by (unfold c, axis; indicators; [ now field | easy ]).
  set (weight := - 2 * u k * u k / dot_ n u u).
  assert (keeps_volume n (fun z => update z k (-1 * z k + dot_ n (fun i => weight * c i) z))) as middle.
  { apply keeps_shear; [ assumption | rewrite Rabs_left; lra | rewrite Hc; ring ]. }
  assert (keeps_volume n (spread n k (fun i => - c i))) as first by (apply keeps_spread; [ assumption | lra ]).
  apply (keeps_same _ _ _ (keeps_composed n _ _ (keeps_spread n k c Hk Hc) (keeps_composed n _ _ middle first))).
  intros z i.
  set (y := spread n k (fun i => - c i) z).
  assert (y k = z k) as kept by (unfold y, spread; rewrite Hc; ring).
  assert (forall x, dot_ n c x = / u k * dot_ n u x + -1 * x k) as along.
  { intros x.
    rewrite <- (dot_axis n k x Hk).
    now apply dot_linear. }
  assert (dot_ n u y = 1 * dot_ n z u + - z k * dot_ n c u) as across.
  { rewrite dot_comm.
    apply dot_linear.
    intros j Hj.
    unfold y, spread.
    rewrite indicator_true by assumption.
    ring. }
  unfold spread at 1.
  rewrite update_here, (dot_scale n weight c), along, across, along, kept by reflexivity.
  unfold update, reflect, y, spread, weight.
  destruct (Z.eqb_spec i k) as [ -> | ].
  - rewrite Hc, indicator_true by assumption.
    field.
    lra.
  - unfold c, axis.
    rewrite (indicator_false (i = k)) by assumption.
    field.
    lra.
Qed.
