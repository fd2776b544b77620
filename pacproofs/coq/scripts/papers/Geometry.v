(* Lemma 7 and Theorem 8, from the Cauchy-Schwarz inequality for the parts of v and x that are orthogonal to w. *)
From PacProofs Require Import Basics Statements Vectors.

Lemma orthogonal_parts n w v x : dot_ n w w = 1 -> dot_ n v v = 1 ->
  (dot_ n v x - dot_ n w x * dot_ n w v) ^ 2 <= (1 - dot_ n w v ^ 2) * (dot_ n x x - dot_ n w x ^ 2).
Proof.
  intros Hw Hv.
  apply discriminant.
  intros b c.
  pose proof (gram n w v x (- b * dot_ n w v - c * dot_ n w x) b c) as H.
  rewrite Hw, Hv in H.
  lra.
Qed.

Lemma unit_scores n w x : dot_ n w w = 1 -> dot_ n w x ^ 2 <= dot_ n x x.
Proof.
  intros Hw.
  pose proof (gram n w x x (- dot_ n w x) 1 0) as H.
  rewrite Hw in H.
  lra.
Qed.

(* In terms of the margins gamma of w and lambda of v, and of q = <w, v>. *)
Lemma margins n w v x : dot_ n w w = 1 -> dot_ n v v = 1 -> dot_ n x x <> 0 ->
  let gamma := dot_ n w x / norm_ n x in let lambda := dot_ n v x / norm_ n x in
  0 < norm_ n x /\ dot_ n w x ^ 2 / dot_ n x x = gamma ^ 2 /\ lambda ^ 2 <= 1 /\
  (lambda - gamma * dot_ n w v) ^ 2 <= (1 - dot_ n w v ^ 2) * (1 - gamma ^ 2).
Proof.
  intros Hw Hv long.
  pose proof (dot_nonnegative n x).
  assert (0 < norm_ n x) by (unfold norm_; positive).
  pose proof (orthogonal_parts n w v x Hw Hv) as parts.
  pose proof (unit_scores n v x Hv) as score.
  assert (dot_ n x x = norm_ n x ^ 2) as square by (symmetry; now apply pow2_sqrt).
  rewrite square in parts, score |- *.
  cbv zeta.
  conjuncts; [ assumption | by_field | | ]; (apply Rmult_le_reg_r with (norm_ n x ^ 2); [ positive | ]).
  - field_simplify; lra.
  - apply Rminus_le.
    apply Rle_minus in parts.
    eapply Rle_trans; [ right | exact parts ].
    by_field.
Qed.

Lemma root_below a q : 0 <= a -> sqrt a < q -> 0 < q /\ a < q ^ 2.
Proof.
  intros H.
  pose proof (sqrt_pos a).
  pose proof (sqrt_sqrt a H).
  split; nra.
Qed.

Lemma same_side gamma lambda q : (lambda - gamma * q) ^ 2 <= (1 - q ^ 2) * (1 - gamma ^ 2) -> 0 < gamma -> 0 < q ->
  1 - gamma ^ 2 < q ^ 2 -> 0 < lambda.
Proof.
  intros parts Hg Hq close.
  apply Rnot_le_lt.
  intros wrong.
  assert (0 <= - lambda * (gamma * q)) by nonnegative.
  pose proof (pow2_ge_0 lambda).
  lra.
Qed.

Lemma below_double_angle gamma lambda q :
  (lambda - gamma * q) ^ 2 <= (1 - q ^ 2) * (1 - gamma ^ 2) -> 0 < gamma -> 2 * gamma ^ 2 < 1 ->
  sqrt (1 - gamma ^ 2) < q -> lambda < 2 * gamma * sqrt (1 - gamma ^ 2).
Proof.
  intros parts Hg narrow.
  assert (0 <= 1 - q ^ 2) as inside by (pose proof (pow2_ge_0 (lambda - gamma * q)); nra).
  pose proof (pow2_sqrt (1 - gamma ^ 2) ltac:(lra)) as Hs.
  pose proof (sqrt_pos (1 - gamma ^ 2)) as s_sign.
  pose proof (pow2_sqrt _ inside) as Ht.
  pose proof (sqrt_pos (1 - q ^ 2)) as t_sign.
  set (s := sqrt (1 - gamma ^ 2)) in *.
  set (t := sqrt (1 - q ^ 2)) in *.
  clearbody s t.
  intros close.
  rewrite <- Hs, <- Ht in parts.
  assert (gamma < s) by (clear - Hs s_sign narrow Hg; nra).
  assert (t < gamma) by (clear - Hs Ht s_sign Hg close; assert (s ^ 2 < q ^ 2) by nra; nra).
  assert (lambda - gamma * q <= t * s) by (apply Rsqr_incr_0_var; [ unfold Rsqr; lra | nonnegative ]).
  assert (gamma * (gamma + t) < s * (q + s)) by (apply Rmult_le_0_lt_compat; lra).
  assert (0 < (gamma - t) * (s * (q + s) - gamma * (gamma + t))) by positive.
  assert (gamma * (q - s) < s * (gamma - t)); [ | lra ].
  apply Rmult_lt_reg_r with (q + s); [ lra | ].
  replace (gamma * (q - s) * (q + s)) with (gamma * (q ^ 2 - s ^ 2)) by ring.
  replace (q ^ 2 - s ^ 2) with (gamma ^ 2 - t ^ 2) by lra.
  lra.
Qed.

Theorem hg_lambda_max_repaired : Claim.hg_lambda_max_repaired.
Proof.
  intros w v x n _ Hw Hv correct [ [ long inside ] close ].
  pose proof (dot_nonnegative n x).
  destruct (margins n w v x Hw Hv long) as (size & square & bounded & parts).
  rewrite square in inside, close.
  destruct (root_below _ _ inside close).
  assert (0 < dot_ n w x / norm_ n x) by positive.
  routine.
  - eapply same_side; eassumption.
  - clear - bounded.
    nra.
  - eapply below_double_angle; eauto.
    tauto.
Qed.

Theorem hg_lemma7 : Claim.hg_lemma7.
Proof.
  intros w v x n Hn Hw Hv correct close.
  destruct (hg_lambda_max_repaired w v x n Hn Hw Hv correct close) as [ [ [ _ long ] margin ] _ ].
  assert (0 <= norm_ n x) by apply sqrt_pos.
  apply Rlt_div_r in margin; lra.
Qed.

Theorem hg_thm8 : Claim.hg_thm8.
Proof.
  intros w v X y n m Gamma _ labels Hw Hv wide has_margin [ inside close ] k low high.
  destruct (has_margin k low high) as [ [ _ long ] margin ].
  specialize (labels k low high).
  destruct (margins n w v (X k) Hw Hv) as (size & _ & _ & parts).
  { intros zero.
    apply long.
    unfold norm_.
    rewrite zero.
    apply sqrt_0. }
  destruct (root_below _ _ inside close) as [ ? near ].
  assert (0 < y k * dot_ n v (X k) / norm_ n (X k)) as right; [ | apply Rlt_div_r in right; lra ].
  apply (same_side (y k * dot_ n w (X k) / norm_ n (X k)) _ (dot_ n w v));
    [ | lra | lra | clear - near margin wide; nra ].
  assert (y k = 1 \/ y k = -1) as [ -> | -> ] by (clear - labels; nra); lra.
Qed.

Lemma dot_line u v : dot_ 1 u v = u 1%Z * v 1%Z.
Proof. apply Rplus_0_l. Qed.

Theorem hg_lambda_max : ~ Claim.hg_lambda_max.
Proof.
  intros printed.
  specialize (printed (fun _ => 1) (fun _ => 1) (fun _ => 1) 1%Z).
  unfold norm_ in printed.
  rewrite dot_line, Rmult_1_l, sqrt_1 in printed.
  replace (1 - 1 ^ 2 / 1) with 0 in printed by lra.
  replace (1 - (1 / 1) ^ 2) with 0 in printed by lra.
  rewrite sqrt_0 in printed.
  destruct printed as [ _ wrong ]; routine.
Qed.

Theorem hg_svm_optimal_repaired : Claim.hg_svm_optimal_repaired.
Proof.
  intros X y w n m r Hr lengths [ Hw widest ].
  split; [ exact Hw | ].
  intros v gamma Hv margin k low high.
  destruct (lengths k low high) as [ ? -> ].
  routine.
  apply Rle_div_r; [ lra | ].
  apply (widest v); auto.
  intros l first last.
  destruct (margin l first last) as [ _ bound ], (lengths l first last) as [ _ length ].
  rewrite length in bound.
  now apply Rle_div_r.
Qed.

(* On a line, the points 1 and 2 have different lengths, and w = 1 is best by either margin. *)
Theorem hg_svm_optimal : ~ Claim.hg_svm_optimal.
Proof.
  intros printed.
  destruct (printed (fun k _ => IZR k) (fun _ => 1) (fun _ => 1) 1%Z 2%Z 2%Z) as [ _ wrong ]; try lia.
  - split; [ rewrite dot_line; lra | ].
    intros v gamma Hv margin k low high.
    specialize (margin k low high).
    rewrite dot_line in *.
    apply IZR_le in low.
    assert (v 1%Z <= 1) by nra.
    nra.
  - split; [ rewrite dot_line; lra | ].
    intros v gamma Hv margin k low high.
    destruct (margin k low high) as [ ? bound ].
    split; [ assumption | ].
    eapply Rle_trans; [ exact bound | ].
    apply IZR_le in low.
    unfold norm_.
    rewrite !dot_line in *.
    apply Rmult_le_compat_r; [ nonnegative | ].
    assert (v 1%Z <= 1) by nra.
    nra.
  - unfold norm_ in wrong.
    rewrite !dot_line, !sqrt_square in wrong; lra.
Qed.

Theorem hg_one_to_one_repaired : Claim.hg_one_to_one_repaired.
Proof.
  intros w v n _ Hw Hv alike.
  specialize (alike (fun i => w i - v i)).
  rewrite !(dot_comm n _ (fun i => w i - v i)), !(dot_linear n 1 w (-1) v (fun i => w i - v i)), (dot_comm n v w)
    in alike by (intros; ring).
  pose proof (gram n w v v 1 (-1) 0).
  rewrite distance_expanded.
  lra.
Qed.

Lemma sum_of_two f : sum_of f 1 2 = f 1%Z + f 2%Z.
Proof.
  unfold sum_of.
  simpl.
  ring.
Qed.

Lemma dot_pairs a b c d : dot_ 2 (pair_ a b) (pair_ c d) = a * c + b * d.
Proof.
  unfold dot_, pair_.
  rewrite sum_of_two.
  indicators; lia || ring.
Qed.

Theorem hg_one_to_one : ~ Claim.hg_one_to_one.
Proof.
  intros printed.
  enough (distance2_ 2 (pair_ 1 0) (pair_ (3 / 5) (4 / 5)) = 0) as same.
  - rewrite distance_expanded, !dot_pairs in same.
    lra.
  - apply printed; intros; rewrite !dot_pairs; lra.
Qed.
