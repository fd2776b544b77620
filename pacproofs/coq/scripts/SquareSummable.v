(* The inner product of l^2, as the limit of the finite ones. *)
From PacProofs Require Import Basics Limits Statements Vectors.

Lemma inner_as_limit u v : inner_defined u v -> is_lim_seq (terms_from (fun n => dot_ n u v) 1) (inner_ u v).
Proof.
  intros converges.
  now apply tends_to_from, series_as_limit, Series_correct.
Qed.

Lemma inner_exists u v : in_l2_ u -> in_l2_ v -> inner_defined u v.
Proof.
  intros Hu Hv.
  apply (series_dominated _ (fun i => u i * u i + v i * v i)); [ | exact (ex_series_plus _ _ Hu Hv) ].
  intros i _.
  pose proof (pow2_ge_0 (u i + v i)).
  pose proof (pow2_ge_0 (u i - v i)).
  apply Rabs_le.
  nra.
Qed.

Lemma scaled_limit c u v : in_l2_ u -> in_l2_ v -> is_lim_seq (fun n => c * dot_ (1 + Z.of_nat n) u v) (c * inner_ u v).
Proof.
  intros Hu Hv.
  exact (is_lim_seq_scal_l _ c _ (inner_as_limit u v (inner_exists u v Hu Hv))).
Qed.

Lemma gram_series u v w a b c : in_l2_ u -> in_l2_ v -> in_l2_ w ->
  0 <= a ^ 2 * inner_ u u + 2 * a * b * inner_ u v + 2 * a * c * inner_ u w
       + b ^ 2 * inner_ v v + 2 * b * c * inner_ v w + c ^ 2 * inner_ w w.
Proof.
  intros Hu Hv Hw.
  match goal with |- 0 <= ?limit => change (Rbar_le 0 limit) end.
  eapply is_lim_seq_le; [ intros n; exact (gram (1 + Z.of_nat n) u v w a b c) | apply is_lim_seq_const | ].
  do 5 (apply is_lim_seq_plus'; [ | now apply scaled_limit ]).
  now apply scaled_limit.
Qed.

Lemma inner_nonnegative u : in_l2_ u -> 0 <= inner_ u u.
Proof.
  intros Hu.
  pose proof (gram_series u u u 1 0 0 Hu Hu Hu).
  lra.
Qed.

Lemma length_exists u : in_l2_ u -> length_defined u.
Proof. split; auto using inner_nonnegative. Qed.

Theorem fact_inner_product : Claim.fact_inner_product.
Proof.
  intros u v Hu Hv.
  auto using inner_exists, inner_nonnegative.
Qed.

Theorem fact_gram_series : Claim.fact_gram_series.
Proof.
  intros u v w a b c Hu Hv Hw.
  conjuncts; auto using inner_exists, gram_series.
Qed.

Theorem fact_finite_vectors : Claim.fact_finite_vectors.
Proof.
  intros u v k Hk zero.
  enough (is_series (terms_from (fun i => u i * v i) 1) (dot_ k u v)) as sum.
  { split; [ eexists; exact sum | now apply is_series_unique ]. }
  apply series_as_limit.
  intros epsilon small.
  exists k.
  intros n Hn.
  unfold dot_.
  rewrite (sum_split _ 1 k n), (sum_zero _ (k + 1)) by (intros; try rewrite zero; lia || ring).
  apply Rabs_def1; lra.
Qed.

Lemma tail_form k u v a b : in_l2_ u -> in_l2_ v -> (0 <= k)%Z ->
  0 <= a ^ 2 * tail_ k u u + 2 * a * b * tail_ k u v + b ^ 2 * tail_ k v v.
Proof.
  intros Hu Hv Hk.
  set (form n := a ^ 2 * dot_ n u u + 2 * a * b * dot_ n u v + b ^ 2 * dot_ n v v).
  assert (forall n, (k <= n)%Z -> form k <= form n) as grows.
  { intros n Hn.
    induct n Hn; [ lra | ].
    unfold form, dot_ in *.
    rewrite !sum_last by lia.
    pose proof (pow2_ge_0 (a * u (n + 1)%Z + b * v (n + 1)%Z)).
    lra. }
  enough (Rbar_le (form k) (a ^ 2 * inner_ u u + 2 * a * b * inner_ u v + b ^ 2 * inner_ v v)) as limit.
  { unfold tail_, form, Rbar_le in *.
    lra. }
  apply (is_lim_seq_le_loc (fun _ => form k) (fun n => form (1 + Z.of_nat n)%Z)); [ | apply is_lim_seq_const | ].
  - exists (Z.to_nat k).
    intros n Hn.
    apply grows.
    lia.
  - unfold form.
    do 2 (apply is_lim_seq_plus'; [ | now apply scaled_limit ]).
    now apply scaled_limit.
Qed.

Lemma tail_nonnegative k u : in_l2_ u -> (0 <= k)%Z -> 0 <= tail_ k u u.
Proof.
  intros Hu Hk.
  pose proof (tail_form k u u 1 0 Hu Hu Hk).
  lra.
Qed.

Lemma tails_schwarz k u v : in_l2_ u -> in_l2_ v -> (0 <= k)%Z -> tail_ k u v ^ 2 <= tail_ k u u * tail_ k v v.
Proof.
  intros Hu Hv Hk.
  apply discriminant.
  intros.
  now apply tail_form.
Qed.

Lemma tail_vanishes u : in_l2_ u -> tends_to (fun k => tail_ k u u) 0.
Proof.
  intros Hu.
  apply (tends_to_from _ 1).
  replace 0 with (inner_ u u - inner_ u u) by ring.
  exact (is_lim_seq_minus' _ _ _ _ (is_lim_seq_const _) (inner_as_limit u u Hu)).
Qed.

Theorem fact_tails : Claim.fact_tails.
Proof.
  intros u v k Hu Hv Hk.
  unfold tail_defined.
  conjuncts; auto using inner_exists, tail_nonnegative, tails_schwarz.
Qed.
