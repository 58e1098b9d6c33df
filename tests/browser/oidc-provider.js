// A real, certified OpenID Connect provider. Arguments: its port, and the studio's address.
// Its development pages accept any password. The login name is the person's address.

import Provider from "oidc-provider";

const [port, studio] = process.argv.slice(2);
const NAMES = { "mina@work.example": "김민아" };

// To a browser, localhost is another site than the studio's 127.0.0.1, as a real provider would be.
const provider = new Provider(`http://localhost:${port}`, {
  clients: [
    {
      client_id: "studio",
      client_secret: "a secret+with:signs%",
      redirect_uris: [`${studio}/signin/sso/callback`],
    },
  ],
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email: sub, email_verified: true, name: NAMES[sub] }),
  }),
});

// Those pages would fetch a font from the internet.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") context.body = context.body.replace(/@import url.*?;/g, "");
});

provider.listen(Number(port), "127.0.0.1");
