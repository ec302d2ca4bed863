// The way in, when the studio has accounts. The address stays, so a link survives signing in.
import { request } from "../api/client";
import { refresh } from "../api/queries";
import { Form, Input } from "../ui/Form";

async function signIn(field: (name: string) => string): Promise<void> {
    await request("POST", "/session", {
        body: { name: field("name"), password: field("password") },
    });
    await refresh();
}

export function SignIn() {
    return (
        <main className="doorway">
            <div className="card stack">
                <img src="/icon.svg" alt="" width={36} height={36} />
                <h1>Sign in to the studio</h1>
                <Form submit="Sign in" onSubmit={signIn}>
                    <Input
                        label="Name"
                        name="name"
                        autoComplete="username"
                        autoCapitalize="none"
                        autoFocus
                    />
                    <Input
                        label="Password"
                        name="password"
                        type="password"
                        autoComplete="current-password"
                    />
                </Form>
                <p className="muted small">An admin can add you, or reset your password.</p>
            </div>
        </main>
    );
}
