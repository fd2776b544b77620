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
