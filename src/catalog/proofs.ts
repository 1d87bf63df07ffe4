// What the lab saw when it took the catalog's steps on real tables. `fixtures/lab/remedies/prove.ts` writes catalog/proofs/.

/** One release's file. */
export interface LabOutcomes {
  scenarios: Record<string, { settings: Record<string, string>; claims: LabClaim[] }>;
  /** Whether Hudi's config builder accepted each combination of a writer and proposed settings. */
  builder: Record<string, boolean>;
}

export interface LabClaim {
  claim: string;
  observed: unknown;
  holds: boolean;
}

/** The releases on which a step's scenario passed, and what it showed there. */
export interface Proven {
  releases: string[];
  shows: string[];
}
