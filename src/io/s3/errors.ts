import { describeError, InputError } from "../../core/errors.js";
import { CutOffError, NotFoundError } from "../entry.js";

interface SdkError extends Error {
  $metadata?: { httpStatusCode?: number };
  $response?: { headers?: Record<string, string> };
}

export function sdkErrorDetails(error: unknown): { name: string; status?: number; region?: string } {
  const { name, $metadata, $response } = error as SdkError;
  return { name, status: $metadata?.httpStatusCode, region: $response?.headers?.["x-amz-bucket-region"] };
}

const SIGN_IN = "Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or run `aws sso login`.";
const REJECTED = `S3 does not accept these credentials. ${SIGN_IN}`;
const ADVICE: Record<string, string> = {
  CredentialsProviderError: `found no usable AWS credentials. ${SIGN_IN}`,
  TokenProviderError: `the AWS session has expired. ${SIGN_IN}`,
  ExpiredToken: `the AWS session has expired. ${SIGN_IN}`,
  InvalidAccessKeyId: REJECTED,
  InvalidToken: REJECTED,
  SignatureDoesNotMatch: REJECTED,
  AccessDenied:
    "access denied. Use credentials that have s3:GetObject and s3:ListBucket on it, and kms:Decrypt on any KMS key. A Requester Pays bucket needs --request-payer.",
  NoSuchBucket: "no such bucket. Check its name, and AWS_ENDPOINT_URL if it is not on AWS.",
  InvalidObjectState: "it is in an archive storage class. Restore it first.",
};

/**
 * Turns an error of the SDK into one line that says what to do. The SDK's own messages can quote keys and request
 * signatures.
 */
export function explainS3Error(location: string, error: unknown): InputError {
  if (error instanceof InputError) return new InputError(error.message);
  const { name, status } = sdkErrorDetails(error);
  if (name === "NoSuchKey") return noSuchKey(location);
  if (status === 412) return new CutOffError(`${location} was replaced while it was being read. Run this again.`);
  if (ADVICE[name]) return new InputError(`${location}: ${ADVICE[name]}`);
  if (status) return new InputError(`${location}: S3 answers ${status} ${name}. Try again later.`);
  const reason = describeError(error).split("\n")[0] || name;
  return new InputError(
    `${location}: cannot reach S3 (${reason}). Check the network, AWS_ENDPOINT_URL, HTTPS_PROXY and AWS_CA_BUNDLE.`,
  );
}

export function noSuchKey(location: string): NotFoundError {
  return new NotFoundError(`${location}: no such key or prefix. Check it with \`aws s3 ls\`.`);
}
