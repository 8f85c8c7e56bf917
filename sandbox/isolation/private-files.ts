/** The home folder that the code under test is told of. There is nothing there. */
export const NOBODYS_HOME = '/home/nobody';

const ENV_FILE = /^\.env($|[._-]|rc$)|\.env$|^\.dev\.vars$/i;
const EXAMPLE = /(^|[._-])(example|sample|template|dist)($|\.env$)/i;
const KEY_FILE =
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfstate|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)|^(credentials|secrets?|client[_-]secret.*|service[_-]?account.*)\.(json|ya?ml)$/i;
const PRIVATE =
  /^\.(git|hg|svn|ssh|aws|gnupg|kube|docker|npmrc|yarnrc(\.yml)?|netrc|pgpass|htpasswd|git-credentials)$/i;

/** Whether a file of this name holds variables or keys. */
export const isSecretFile = (name: string): boolean =>
  (ENV_FILE.test(name) && !EXAMPLE.test(name)) || KEY_FILE.test(name);

/** Whether a file or folder of this name belongs to a tool that keeps credentials there. */
export const isPrivatePlace = (name: string): boolean => PRIVATE.test(name) || /^\.env$/i.test(name);
