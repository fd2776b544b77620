(* Inner products, reflections, and orthonormal bases. *)
From Coq Require Import List.
From PacProofs Require Import Basics Statements.

Notation vector := (Z -> R).

Lemma gram n u v w a b c :
  0 <= a ^ 2 * dot_ n u u + 2 * a * b * dot_ n u v + 2 * a * c * dot_ n u w
       + b ^ 2 * dot_ n v v + 2 * b * c * dot_ n v w + c ^ 2 * dot_ n w w.
Proof.
  unfold dot_.
  pattern n.
  apply (sum_induction 1); clear n; intros n H.
  - rewrite !sum_empty by lia.
    lra.
  - rewrite !sum_last by lia.
    pose proof (pow2_ge_0 (a * u (n + 1)%Z + b * v (n + 1)%Z + c * w (n + 1)%Z)).
    lra.
Qed.

Lemma discriminant A B C : (forall b c, 0 <= b ^ 2 * A + 2 * b * c * B + c ^ 2 * C) -> B ^ 2 <= A * C.
Proof.
  intros H.
  pose proof (H 1 0).
  pose proof (H 0 1).
  destruct (Req_dec A 0) as [ -> | ].
  - destruct (Req_dec B 0) as [ -> | ]; [ lra | ].
    specialize (H (- (C + 1) / (2 * B)) 1).
    replace (_ + _) with (-1) in H by (now field).
    lra.
  - specialize (H B (- A)).
    apply Rmult_le_reg_l with A; lra.
Qed.

Lemma dot_nonnegative n x : 0 <= dot_ n x x.
Proof.
  apply sum_nonnegative.
  intros.
  nra.
Qed.

Theorem fact_gram : Claim.fact_gram.
Proof.
  intros u v w n a b c _.
  apply gram.
Qed.

Lemma dot_comm n u v : dot_ n u v = dot_ n v u.
Proof.
  apply sum_same.
  intros.
  ring.
Qed.

Lemma dot_linear n a u b v w x : (forall i, (1 <= i <= n)%Z -> w i = a * u i + b * v i) ->
  dot_ n w x = a * dot_ n u x + b * dot_ n v x.
Proof.
  intros H.
  apply sum_linear.
  intros i Hi.
  rewrite H by assumption.
  ring.
Qed.

Lemma dot_scale n a u w x : (forall i, (1 <= i <= n)%Z -> w i = a * u i) -> dot_ n w x = a * dot_ n u x.
Proof.
  intros H.
  apply sum_scale.
  intros i Hi.
  rewrite H by assumption.
  ring.
Qed.

Lemma dot_same n u w x : (forall i, (1 <= i <= n)%Z -> w i = u i) -> dot_ n w x = dot_ n u x.
Proof.
  intros H.
  apply sum_same.
  intros i Hi.
  now rewrite H.
Qed.

Lemma square_scale n a u w : (forall i, (1 <= i <= n)%Z -> w i = a * u i) -> dot_ n w w = a * a * dot_ n u u.
Proof.
  intros H.
  apply sum_scale.
  intros i Hi.
  rewrite H by assumption.
  ring.
Qed.

Lemma entry_within_length n x k : (1 <= k <= n)%Z -> x k * x k <= dot_ n x x.
Proof.
  intros [ low high ].
  unfold dot_.
  induct n high.
  - rewrite (sum_split _ 1 (k - 1) k), Z.sub_add, sum_single by lia.
    pose proof (dot_nonnegative (k - 1) x).
    unfold dot_ in *.
    lra.
  - rewrite sum_last by lia.
    nra.
Qed.

Lemma zero_length n x k : dot_ n x x = 0 -> (1 <= k <= n)%Z -> x k = 0.
Proof.
  intros zero Hk.
  pose proof (entry_within_length n x k Hk).
  nra.
Qed.

Lemma distance_expanded n w u : distance2_ n w u = dot_ n w w - 2 * dot_ n w u + dot_ n u u.
Proof.
  unfold distance2_, dot_.
  pattern n.
  apply (sum_induction 1); clear n; intros n H.
  - rewrite !sum_empty by lia.
    lra.
  - rewrite !sum_last by lia.
    lra.
Qed.

Definition axis (k : Z) : vector := fun i => indicator (i = k).

Lemma dot_axis n k x : (1 <= k <= n)%Z -> dot_ n (axis k) x = x k.
Proof.
  intros Hk.
  unfold dot_, axis.
  rewrite (sum_split _ 1 k n), (sum_split _ 1 (k - 1) k), Z.sub_add, sum_single by lia.
  rewrite !sum_zero by (intros; indicators; lia || ring).
  indicators; lia || ring.
Qed.

Lemma axes_orthonormal n k l : (1 <= k <= n)%Z -> dot_ n (axis k) (axis l) = indicator (k = l).
Proof. apply dot_axis. Qed.

(* Reflection in the hyperplane orthogonal to u. It is the identity if u = 0. *)
Definition reflect (n : Z) (u z : vector) : vector :=
  fun i => z i - indicator (1 <= i <= n)%Z * (2 * dot_ n z u / dot_ n u u) * u i.

Lemma dot_reflect n u z x : dot_ n (reflect n u z) x = dot_ n z x - 2 * dot_ n z u / dot_ n u u * dot_ n u x.
Proof.
  rewrite (dot_linear n 1 z (- (2 * dot_ n z u / dot_ n u u)) u); [ ring | ].
  intros i Hi.
  unfold reflect.
  rewrite indicator_true by assumption.
  ring.
Qed.

Lemma reflect_symmetric n u z x : dot_ n (reflect n u z) x = dot_ n z (reflect n u x).
Proof.
  rewrite (dot_comm n z), !dot_reflect, (dot_comm n x), (dot_comm n x), (dot_comm n z u).
  lra.
Qed.

Lemma reflect_isometry n u z x : dot_ n (reflect n u z) (reflect n u x) = dot_ n z x.
Proof.
  rewrite dot_reflect, <- !reflect_symmetric, !dot_reflect.
  destruct (Req_dec (dot_ n u u) 0) as [ -> | ]; [ unfold Rdiv; rewrite Rinv_0; ring | now field ].
Qed.

Lemma reflect_orthogonal n u z i : dot_ n z u = 0 -> reflect n u z i = z i.
Proof.
  intros H.
  unfold reflect.
  rewrite H.
  lra.
Qed.

Lemma reflect_onto n x y i : dot_ n x x = dot_ n y y -> (1 <= i <= n)%Z -> reflect n (fun j => x j - y j) x i = y i.
Proof.
  intros same Hi.
  unfold reflect.
  rewrite indicator_true by assumption.
  set (u j := x j - y j).
  assert (forall z, dot_ n u z = 1 * dot_ n x z + -1 * dot_ n y z) as linear
    by (intros; apply dot_linear; intros; unfold u; ring).
  assert (2 * dot_ n x u = dot_ n u u) as ->.
  { rewrite (linear u), !(dot_comm n _ u), !linear, (dot_comm n y x).
    lra. }
  destruct (Req_dec (dot_ n u u) 0) as [ zero | ]; [ | now field ].
  pose proof (zero_length n u i zero Hi) as entry.
  unfold u in entry.
  rewrite entry.
  lra.
Qed.

(* Several reflections, one after the other. *)
Definition turn (n : Z) (us : list vector) (z : vector) : vector := fold_right (reflect n) z us.

Lemma turn_isometry n us z x : dot_ n (turn n us z) (turn n us x) = dot_ n z x.
Proof. induction us; simpl; now rewrite ?reflect_isometry. Qed.

Lemma turn_back n us z : forall x, dot_ n (turn n us z) x = dot_ n z (turn n (rev us) x).
Proof.
  induction us as [ | u us IH ]; intros x; [ reflexivity | ].
  simpl.
  rewrite reflect_symmetric, IH.
  unfold turn.
  now rewrite fold_right_app.
Qed.

Lemma frame_to_axes n B d : (0 <= d)%Z -> (d <= n)%Z -> orthonormal_ n d B ->
  exists us, forall k x, (1 <= k <= d)%Z -> dot_ n (B k) x = turn n us x k.
Proof.
  intros Hd Hn frame.
  enough (exists us, forall k i, (1 <= k <= d)%Z -> (1 <= i <= n)%Z -> turn n us (B k) i = axis k i) as [ us aligned ].
  { exists us.
    intros k x Hk.
    rewrite <- (turn_isometry n us), (dot_same n (axis k)), dot_axis; auto; lia. }
  revert Hn frame.
  induct d Hd; intros Hn frame; [ exists nil; lia | ].
  destruct IH as [ us aligned ]; [ lia | red; intros; apply frame; lia | ].
  set (x := turn n us (B (d + 1)%Z)).
  exists (cons (fun j => x j - axis (d + 1) j) us).
  intros k i Hk Hi.
  simpl.
  destruct (Z.eq_dec k (d + 1)) as [ -> | earlier ].
  - apply reflect_onto; [ | assumption ].
    unfold x.
    rewrite turn_isometry, axes_orthonormal, frame; auto; lia.
  - rewrite reflect_orthogonal; [ apply aligned; lia | ].
    rewrite dot_comm, (dot_linear n 1 x (-1) (axis (d + 1))) by (intros; ring).
    unfold x.
    rewrite turn_isometry, dot_axis, aligned, frame by lia.
    unfold axis.
    ring.
Qed.

(* Householder's triangular form. *)
Lemma triangular n (X : Z -> vector) d : (0 <= d)%Z -> (d <= n)%Z ->
  exists us, forall k i, (1 <= k <= d)%Z -> (d < i <= n)%Z -> turn n us (X k) i = 0.
Proof.
  intros Hd.
  induct d Hd; intros Hn; [ exists nil; lia | ].
  destruct IH as [ us flat ]; [ lia | ].
  set (x := turn n us (X (d + 1)%Z)).
  set (rest := sum_of (fun i => x i * x i) (d + 1) n).
  set (y i := indicator (i <= d)%Z * x i + indicator (i = d + 1)%Z * sqrt rest).
  exists (cons (fun j => x j - y j) us).
  intros k i Hk Hi.
  simpl.
  destruct (Z.eq_dec k (d + 1)) as [ -> | earlier ].
  - rewrite reflect_onto; [ unfold y; indicators; lia || ring | | lia ].
    unfold dot_.
    rewrite (sum_split _ 1 d n), (sum_split (fun i => y i * y i) 1 (d + 1) n), sum_last by lia.
    fold rest.
    rewrite (sum_zero _ (d + 1 + 1)), (sum_same (fun i => x i * x i) (fun i => y i * y i))
      by (intros; unfold y; indicators; lia || ring).
    assert (0 <= rest) as root%sqrt_sqrt by (apply sum_nonnegative; intros; nra).
    fold x rest.
    unfold y.
    indicators; lia || lra.
  - rewrite reflect_orthogonal; [ apply flat; lia | ].
    apply sum_zero.
    intros j Hj.
    destruct (Z_le_dec j d).
    + unfold y.
      indicators; lia || ring.
    + rewrite flat by lia.
      ring.
Qed.

Theorem fact_basis : Claim.fact_basis.
Proof.
  intros w X n m Hn Hm.
  set (d := Z.min n (m + 1)).
  set (all k := if (k =? m + 1)%Z then w else X k).
  assert (exists us, forall k i, (1 <= k <= m + 1)%Z -> (d < i <= n)%Z -> turn n us (all k) i = 0) as [ us flat ].
  { destruct (Z_le_dec (m + 1) n); [ | exists nil; lia ].
    replace d with (m + 1)%Z by lia.
    apply triangular; lia. }
  set (B l := turn n (rev us) (axis l)).
  exists B.
  assert (forall k, (1 <= k <= m + 1)%Z -> spans_ n d B (all k)) as spanned.
  { intros k Hk v.
    rewrite <- (turn_isometry n us).
    unfold dot_ at 1 2.
    rewrite (sum_split _ 1 d n), (sum_zero _ (d + 1)) by (intros; try rewrite flat; lia || ring).
    rewrite Rplus_0_r.
    apply sum_same.
    intros l Hl.
    unfold coordinates_, B.
    now rewrite !(dot_comm n (turn _ _ _)), <- !turn_back, !(dot_comm n _ (axis l)), !dot_axis by lia. }
  conjuncts.
  - red.
    intros.
    unfold B.
    rewrite turn_isometry.
    apply axes_orthonormal.
    lia.
  - specialize (spanned (m + 1)%Z ltac:(lia)).
    unfold all in spanned.
    now rewrite Z.eqb_refl in spanned.
  - intros k low high.
    specialize (spanned k ltac:(lia)).
    unfold all in spanned.
    now destruct (Z.eqb_spec k (m + 1)); [ lia | ].
Qed.

Lemma dot_mirror n w u x : dot_ n (mirror_ n w u) x = 2 * dot_ n u w * dot_ n w x - dot_ n u x.
Proof.
  rewrite (dot_linear n (2 * dot_ n u w) w (-1) u); [ ring | ].
  intros i Hi.
  unfold mirror_.
  indicators; lia || ring.
Qed.

Lemma mirror_isometry n w u : dot_ n w w = 1 -> dot_ n (mirror_ n w u) (mirror_ n w u) = dot_ n u u.
Proof.
  intros unit.
  rewrite dot_mirror, !(dot_comm n _ (mirror_ n w u)), !dot_mirror, unit, (dot_comm n w u).
  ring.
Qed.

Theorem fact_bilinear : Claim.fact_bilinear.
Proof.
  intros u v w x n a b entries.
  apply dot_linear.
  intros.
  now apply entries.
Qed.

Theorem fact_distance : Claim.fact_distance.
Proof.
  intros w u n _.
  apply distance_expanded.
Qed.

Theorem fact_mirror : Claim.fact_mirror.
Proof.
  intros w u x n unit.
  auto using dot_mirror, mirror_isometry.
Qed.
