(* Cavalieri's principle, and from it the volume of a sector of the ball. *)
From PacProofs Require Export Arcs Averages Directions.

Lemma small_steps (g : R -> R) a b epsilon delta : a <= b -> 0 < delta ->
  (forall s t, a <= s -> s <= t -> t <= b -> t - s <= delta -> Rabs (g t - g s) <= epsilon * (t - s)) ->
  Rabs (g b - g a) <= epsilon * (b - a).
Proof.
  intros order small steps.
  destruct (nfloor_ex ((b - a) / delta)) as (k & _ & many%Rlt_div_l); [ apply Rdiv_le_0_compat; lra | | assumption ].
  rewrite <- S_INR in many.
  revert many.
  generalize (S k).
  intros n many.
  enough (forall t, a <= t <= b -> t - a <= INR n * delta -> Rabs (g t - g a) <= epsilon * (t - a)) as reach
    by (apply reach; lra).
  clear many.
  induction n as [ | n IH ]; intros t Ht near.
  - apply steps; simpl in near; lra.
  - rewrite S_INR in near.
    destruct (Rle_dec (t - a) delta); [ apply steps; lra | ].
    specialize (IH (t - delta) ltac:(lra) ltac:(lra)).
    specialize (steps (t - delta) t ltac:(lra) ltac:(lra) ltac:(lra) ltac:(lra)).
    rewrite Rabs_le_between in *.
    lra.
Qed.

(* An additive function of intervals that lies between the bounds of a continuous density is its integral. *)
Lemma by_density (mass g G : R -> R) a b : a <= b -> (forall t, continuous g t) -> (forall t, is_derive G t (g t)) ->
  (forall s t low high, a <= s -> s < t -> t <= b -> (forall x, s < x <= t -> low <= g x <= high) ->
     low * (t - s) <= mass t - mass s <= high * (t - s)) ->
  mass b - mass a = G b - G a.
Proof.
  intros order continuity slope bounds.
  destruct order as [ order | -> ]; [ | ring ].
  enough (Rabs (mass b - G b - (mass a - G a)) <= 0) as zero by (apply Rabs_le_between in zero; lra).
  apply le_epsilon.
  intros epsilon small.
  assert (0 < epsilon / (b - a)) as rate by positive.
  destruct (@Heine_cor2 g a b (fun x _ => proj2 (continuity_pt_filterlim g x) (continuity x)) (mkposreal _ rate))
    as [ [ delta Hd ] close ].
  replace (0 + epsilon) with (epsilon / (b - a) * (b - a)) by by_field.
  simpl in close.
  apply (small_steps (fun t => mass t - G t) a b _ (delta / 2)); try lra.
  intros s t Hs [ less | -> ] Ht near; apply Rabs_le; [ | lra ].
  destruct (MVT_cor2 G g s t less) as (c & mean & inside); [ intros; now apply is_derive_Reals | ].
  specialize (bounds s t (g c - epsilon / (b - a)) (g c + epsilon / (b - a)) Hs less Ht).
  lapply bounds; [ lra | ].
  intros x Hx.
  apply Rabs_le_between', Rlt_le, close; try lra.
  apply Rabs_def1; lra.
Qed.

Lemma mean_on_interval f s t low high : -1 <= s -> s < t -> t <= 1 -> (forall x, 0 <= f x <= 1) ->
  (forall x, s < x <= t -> low <= f x <= high) -> (forall x, ~ s < x <= t -> f x = 0) ->
  low * (t - s) <= 2 * E uniform f <= high * (t - s).
Proof.
  intros Hs order Ht range inside outside.
  assert (forall c, 0 <= c -> E uniform (fun x => c * indicator (s < x <= t)) = c * (t - s) / 2) as step.
  { intros c Hc.
    rewrite (E_scale uniform), (E_indicator uniform), uniform_interval by (lra || regular).
    lra. }
  split.
  - pose proof (E_range uniform f 1 range).
    destruct (Rle_dec 0 low) as [ sign | ]; [ | nra ].
    enough (E uniform (fun x => low * indicator (s < x <= t)) <= E uniform f) as means by (rewrite step in means; lra).
    apply (E_monotone uniform); [ now exists 1 | ].
    intros x.
    specialize (inside x).
    specialize (range x).
    indicators; intuition lra.
  - assert (0 <= high) by (specialize (inside t); specialize (range t); lra).
    enough (E uniform f <= E uniform (fun x => high * indicator (s < x <= t))) as means by (rewrite step in means; lra).
    apply (E_monotone uniform); [ regular | ].
    intros x.
    specialize (inside x).
    specialize (outside x).
    specialize (range x).
    indicators; intuition lra.
Qed.

Definition slab (n : Z) (A : vector -> Prop) (a b : R) : R := Pr (cube (n + 1)) (fun v => A v /\ a < v (n + 1)%Z <= b).

Lemma slab_split n A a b c : borel A -> a <= b <= c -> slab n A a c = slab n A a b + slab n A b c.
Proof.
  intros HA order.
  unfold slab.
  rewrite (Pr_split (cube (n + 1)) _ (fun v => v (n + 1)%Z <= b)) by regular.
  f_equal; apply Pr_same; intuition lra.
Qed.

Lemma cavalieri n A (g G : R -> R) a b : (0 <= n)%Z -> borel A -> -1 <= a <= b -> b <= 1 ->
  (forall t, continuous g t) -> (forall t, is_derive G t (g t)) ->
  (forall t, a < t <= b -> Pr (cube n) (fun z => A (update z (n + 1) t)) = g t) -> 2 * slab n A a b = G b - G a.
Proof.
  intros Hn HA order high continuity slope slices.
  pose proof (slab_split n A a a a HA ltac:(lra)).
  rewrite <- (by_density (fun t => 2 * slab n A a t) g G a b); [ lra | easy .. | ].
  intros s t low upper Hs less Ht bounds.
  rewrite (slab_split n A a s t) by (assumption || lra).
  enough (low * (t - s) <= 2 * slab n A s t <= upper * (t - s)) by lra.
  unfold slab.
  rewrite cube_by_slices by assumption.
  apply mean_on_interval; try lra; intros x.
  - apply (Pr_range (cube n)).
    regular.
  - intros Hx.
    rewrite (Pr_same _ _ (fun z => A (update z (n + 1) x))), slices; [ auto | lra | ].
    intros z.
    rewrite update_here.
    tauto.
  - intros Hx.
    apply (Pr_none (cube n)).
    intros z.
    rewrite update_here.
    tauto.
Qed.

Lemma ball_of_radius n s : (1 <= n)%Z -> s <= 1 ->
  Pr (cube n) (fun z => squared n z < s) = ball_volume n everything * powerRZ (sqrt s) n.
Proof.
  intros Hn Hs.
  rewrite Rmult_comm, <- smaller_ball; auto using cone_everything; [ | regular ].
  apply Pr_same.
  tauto.
Qed.

(* The volume of the ball's slice at height t, and the volume between the heights 0 and t. *)
Definition disc (n : Z) (t : R) : R := ball_volume n everything * powerRZ (sqrt (1 - t * t)) n.
Definition discs (n : Z) (t : R) : R := RInt (disc n) 0 t.

Lemma disc_continuous n (t : R) : (0 <= n)%Z -> continuous (disc n) t.
Proof.
  intros Hn.
  apply (continuous_comp (fun t => sqrt (1 - t * t)) (fun r => ball_volume n everything * powerRZ r n)).
  - apply continuous_sqrt_comp, (ex_derive_continuous (fun t => 1 - t * t)).
    now auto_derive.
  - generalize (ball_volume n everything).
    intros V.
    apply continuous_ext with (fun r => V * r ^ Z.to_nat n); [ intros; now rewrite power_nat | ].
    apply (ex_derive_continuous (fun r => V * r ^ Z.to_nat n)).
    now auto_derive.
Qed.

Lemma discs_slope n (t : R) : (0 <= n)%Z -> is_derive (discs n) t (disc n t).
Proof.
  intros Hn.
  apply (integral_slope (disc n)).
  intros.
  now apply disc_continuous.
Qed.

Lemma slab_of_ball n A a : (1 <= n)%Z -> borel A -> -1 <= a <= 1 ->
  (forall z t, a < t <= 1 -> A (update z (n + 1) t) <-> squared n z < 1 - t * t) ->
  2 * slab n A a 1 = discs n 1 - discs n a.
Proof.
  intros Hn HA Ha slices.
  apply (cavalieri n A (disc n)); try lia; try lra; try assumption; intros t.
  - apply disc_continuous.
    lia.
  - apply discs_slope.
    lia.
  - intros Ht.
    unfold disc.
    rewrite <- ball_of_radius by (assumption || nra).
    apply Pr_same.
    auto.
Qed.

(* A cone, and the dome that closes it, by one integration by parts. *)
Lemma cone_and_dome p phi : (0 <= p)%Z -> 0 <= phi <= PI ->
  let V := ball_volume (p + 1) everything in
  V * powerRZ (sin phi) (p + 1) * cos phi / (IZR p + 2) + (discs (p + 1) 1 - discs (p + 1) (cos phi))
  = V * (IZR p + 1) / (IZR p + 2) * arc_ p phi.
Proof.
  intros Hp H V.
  pose proof (IZR_le _ _ Hp).
  set (f t := V * power (p + 1) (sin t) * cos t / (IZR p + 2) - discs (p + 1) (cos t) - V * (IZR p + 1) /
    (IZR p + 2) * arc_ p t).
  enough (f 0 = f phi) as same.
  { unfold f, power in same.
    rewrite arc_zero, cos_0, sin_0, (power_next 0) in same by assumption.
    lra. }
  apply level; [ lra | ].
  intros t Ht.
  unfold f.
  assert (ball_volume (p + 1) everything = V) as volume by reflexivity.
  clear f.
  clearbody V.
  slopes ltac:(idtac; lazymatch goal with |- context [ arc_ ] => apply arc_slope |
    |- context [ discs ] => apply discs_slope | _ => apply power_slope end; lia).
  pose proof (sin2_cos2 t) as circle.
  unfold Rsqr in circle.
  unfold disc, power.
  replace (1 - cos t * cos t) with (sin t * sin t) by lra.
  rewrite volume, sqrt_square, power_next by (assumption || apply sin_ge_0; lra).
  transitivity (V * (IZR p + 1) / (IZR p + 2) * powerRZ (sin t) p * (sin t * sin t + cos t * cos t - 1));
    [ by_field | ].
  rewrite circle.
  ring.
Qed.

Lemma whole_ball p : (0 <= p)%Z ->
  2 * ball_volume (p + 1 + 1) everything = ball_volume (p + 1) everything * (IZR p + 1) / (IZR p + 2) * arc_ p PI.
Proof.
  intros Hp.
  pose proof PI_RGT_0.
  rewrite <- cone_and_dome, sin_PI, cos_PI, power_next by (assumption || lra).
  rewrite <- (slab_of_ball (p + 1) (fun v => squared (p + 1 + 1) v < 1)); try lia; try lra; try regular.
  - enough (ball_volume (p + 1 + 1) everything = slab (p + 1) (fun v => squared (p + 1 + 1) v < 1) (-1) 1) by lra.
    apply Pr_same.
    intros v.
    pose proof (entry_within_length (p + 1 + 1) v (p + 1 + 1) ltac:(lia)).
    intuition nra.
  - intros z t _.
    rewrite squared_update by lia.
    lra.
Qed.

Definition sector (n : Z) (c : R) (v : vector) : Prop := 0 < v n /\ c * c * squared n v < v n * v n.
#[export] Hint Unfold sector : measure.

Lemma cone_volume n c s : (1 <= n)%Z -> 0 <= c -> 0 <= s -> s * s + c * c = 1 ->
  2 * slab n (fun v => squared (n + 1) v < 1 /\ sector (n + 1) c v) 0 c
  = ball_volume n everything * powerRZ s n * c / (IZR n + 1).
Proof.
  intros Hn [ Hc | <- ] Hs circle; [ | unfold slab; rewrite (Pr_none (cube (n + 1))); intros; lra ].
  pose proof (IZR_le _ _ Hn).
  set (K := ball_volume n everything * powerRZ (s / c) n).
  rewrite (cavalieri n _ (fun t => K * powerRZ t n) (fun t => K / (IZR n + 1) * power (n + 1) t)); try lia; try nra;
    try regular.
  - unfold power, K.
    replace (powerRZ s n) with (powerRZ (s / c * c) n) by (f_equal; by_field).
    rewrite !power_next, (power_mult _ c) by lia.
    lra.
  - intros t.
    clearbody K.
    apply continuous_ext with (fun r => K * r ^ Z.to_nat n); [ intros; now rewrite power_nat by lia | ].
    apply (ex_derive_continuous (fun r => K * r ^ Z.to_nat n)).
    now auto_derive.
  - intros t.
    clearbody K.
    slopes ltac:(apply power_slope; lia).
    by_field.
  - intros t Ht.
    unfold K.
    rewrite Rmult_assoc, <- power_mult by lia.
    set (r := s / c * t).
    assert (0 <= r) by (unfold r; nonnegative).
    assert (c * r = s * t) as similar by (unfold r; by_field).
    clearbody r.
    assert (r <= s) by nra.
    assert (c * c * (r * r + t * t) = t * t) as edge.
    { transitivity (c * r * (c * r) + c * c * (t * t)); [ ring | ].
      rewrite similar.
      replace (c * c) with (1 - s * s) by lra.
      ring. }
    rewrite <- (sqrt_square r), <- ball_of_radius by (assumption || nra).
    apply Pr_same.
    intros z.
    unfold sector.
    rewrite squared_update, update_here by lia.
    assert (0 < c * c) by positive.
    split; intros; conjuncts; nra.
Qed.

Lemma sector_volume p phi : (0 <= p)%Z -> 0 <= phi <= PI / 2 ->
  2 * ball_volume (p + 1 + 1) (sector (p + 1 + 1) (cos phi))
  = ball_volume (p + 1) everything * (IZR p + 1) / (IZR p + 2) * arc_ p phi.
Proof.
  intros Hp H.
  pose proof PI_RGT_0.
  rewrite <- cone_and_dome by (assumption || lra).
  destruct (first_quadrant phi phi) as [ [ sine _ ] [ cosine _ ] ]; try lra.
  pose proof (COS_bound phi).
  set (A v := squared (p + 1 + 1) v < 1 /\ sector (p + 1 + 1) (cos phi) v).
  assert (borel A) as HA by (unfold A; regular).
  replace (IZR p + 2) with (IZR (p + 1) + 1) by (rewrite plus_IZR; ring).
  rewrite <- (cone_volume (p + 1) _ _ ltac:(lia) cosine sine (sin2_cos2 phi)), <- (slab_of_ball (p + 1) A); try lia;
    try lra; try assumption.
  - fold A.
    rewrite <- Rmult_plus_distr_l, <- slab_split by (assumption || lra).
    f_equal.
    apply Pr_same.
    intros v.
    pose proof (entry_within_length (p + 1 + 1) v (p + 1 + 1) ltac:(lia)).
    unfold A, sector.
    intuition nra.
  - intros z t Ht.
    unfold A, sector.
    rewrite squared_update, update_here by lia.
    assert (0 <= cos phi * cos phi < t * t) by nra.
    split; intros; conjuncts; nra.
Qed.

Lemma sector_share p phi : (0 <= p)%Z -> 0 <= phi <= PI / 2 ->
  Pr (sphere (p + 1 + 1)) (sector (p + 1 + 1) (cos phi)) * arc_ p PI = arc_ p phi.
Proof.
  intros Hp H.
  pose proof (sector_volume p phi Hp H) as part.
  pose proof (whole_ball p Hp) as whole.
  pose proof (ball_positive (p + 1 + 1)).
  rewrite sphere_as_share.
  apply Rmult_eq_reg_l with (2 * ball_volume (p + 1 + 1) everything); [ | lra ].
  transitivity (2 * ball_volume (p + 1 + 1) (sector (p + 1 + 1) (cos phi)) * arc_ p PI); [ by_field | ].
  rewrite part, whole.
  ring.
Qed.
