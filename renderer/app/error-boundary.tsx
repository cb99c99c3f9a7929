// Shows a screen's own failure in its place, so that the rest of the window goes on working.
import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { problemOf } from '../../core/base/errors.ts';
import { goHome } from '../project/project-actions.ts';
import { Button, EmptyState } from '../ui/index.ts';

export class ErrorBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: problemOf(error).message };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    const retry = (): void => this.setState({ message: undefined });
    return (
      <EmptyState
        icon={Bug}
        title="This screen could not be drawn"
        action={
          <>
            <Button
              onClick={() => {
                goHome();
                retry();
              }}
            >
              Go home
            </Button>
            <Button variant="primary" onClick={retry}>
              Try again
            </Button>
          </>
        }
      >
        Your edits and runs are safe. The fault is Tieout's: <code>{this.state.message}</code>
      </EmptyState>
    );
  }
}
